apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "shop.metadata" . | nindent 2 }}
data:
  PORT: {{ .Values.port | quote }}
  {{- with .Subcharts.cache }}
  CACHE_ADDRESS: {{ include "cache.name" . }}:{{ .Values.port }}
  {{- end }}
  {{- range $name, $value := .Values.settings }}
  {{ $name }}: {{ $value | quote }}
  {{- end }}
