{{- range $name, $hook := .Values.hooks }}
{{- $kind := $hook.kind | default "ConfigMap" }}
{{- $fate := $hook.fate | default "succeed" }}
---
apiVersion: {{ eq $kind "Job" | ternary "batch/v1" "v1" }}
kind: {{ $kind }}
metadata:
  name: {{ $name }}
  annotations:
    testbed/fate: {{ $fate }}
    helm.sh/hook: {{ $hook.events }}
    {{- with $hook.weight }}
    helm.sh/hook-weight: {{ quote . }}
    {{- end }}
    {{- with $hook.delete }}
    helm.sh/hook-delete-policy: {{ . }}
    {{- end }}
    {{- with $hook.log }}
    helm.sh/hook-output-log-policy: {{ . }}
    {{- end }}
{{- if eq $kind "Pod" }}
spec:
  restartPolicy: Never
  containers: [{name: main, image: "task:1"}]
{{- else if eq $kind "Job" }}
spec:
  backoffLimit: 0
  template:
    metadata:
      annotations: {testbed/fate: {{ $fate }}, testbed/log: "log of the job {{ $name }}\n"}
    spec:
      restartPolicy: Never
      containers: [{name: main, image: "task:1"}]
{{- else }}
data:
  revision: {{ $.Release.Revision | quote }}
{{- end }}
{{- end }}
