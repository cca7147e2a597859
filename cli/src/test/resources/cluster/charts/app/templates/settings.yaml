apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}-settings
data:
  greeting: {{ .Values.greeting | quote }}
  {{- with .Values.colour }}
  colour: {{ . }}
  {{- end }}
{{- range $name, $annotations := .Values.extra }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  annotations: {{ kindIs "map" $annotations | ternary $annotations dict | toJson }}
data:
  greeting: {{ $.Values.greeting | quote }}
{{- end }}
