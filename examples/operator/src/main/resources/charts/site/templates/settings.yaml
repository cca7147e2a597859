apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
data:
  TIER: {{ .Values.tier | quote }}
  UPLOAD_BYTES: {{ .Values.uploadBytes | int64 | quote }}
