{{/* Cuts text to what a label's value or a Service's name may be. */}}
{{- define "<CHARTNAME>.short" -}}
{{ regexReplaceAll "[-._]+$" (trunc 63 .) "" }}
{{- end }}

{{- define "<CHARTNAME>.name" -}}
{{ include "<CHARTNAME>.short" (.Values.nameOverride | default .Chart.Name) }}
{{- end }}

{{/* The name of this release's objects. It does not repeat a chart name that the release's name holds already. */}}
{{- define "<CHARTNAME>.fullname" -}}
{{- $app := regexReplaceAll "[._]" (include "<CHARTNAME>.name" . | lower) "-" }}
{{- $joined := contains $app .Release.Name | ternary .Release.Name (print .Release.Name "-" $app) }}
{{- include "<CHARTNAME>.short" (.Values.fullnameOverride | default $joined) }}
{{- end }}

{{- define "<CHARTNAME>.serviceAccountName" -}}
{{- $fallback := .Values.serviceAccount.create | ternary (include "<CHARTNAME>.fullname" .) "default" }}
{{- .Values.serviceAccount.name | default $fallback }}
{{- end }}

{{/* A Deployment's selector can never change, so these hold no version. */}}
{{- define "<CHARTNAME>.selectorLabels" -}}
app.kubernetes.io/name: {{ include "<CHARTNAME>.name" . | quote }}
app.kubernetes.io/instance: {{ quote .Release.Name }}
{{- end }}

{{- define "<CHARTNAME>.labels" -}}
{{ include "<CHARTNAME>.selectorLabels" . }}
{{- with .Chart.AppVersion }}
app.kubernetes.io/version: {{ include "<CHARTNAME>.short" (replace "+" "_" .) | quote }}
{{- end }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ include "<CHARTNAME>.short" (print .Chart.Name "-" .Chart.Version | replace "+" "_") | quote }}
{{- end }}

{{/* The name and labels that most objects share. */}}
{{- define "<CHARTNAME>.metadata" -}}
name: {{ include "<CHARTNAME>.fullname" . | quote }}
labels:
  {{- include "<CHARTNAME>.labels" . | nindent 2 }}
{{- end }}
