{{- define "shop.name" -}}
{{ printf "%s-web" .Release.Name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "shop.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "shop.metadata" -}}
name: {{ include "shop.name" . }}
labels:
  {{- include "shop.selector" . | nindent 2 }}
  environment: {{ .Values.global.environment }}
{{- end }}
