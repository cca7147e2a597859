{{- range $name, $annotations := .Values.claims }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ $name }}
  annotations: {{ kindIs "map" $annotations | ternary $annotations dict | toJson }}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
{{- end }}
{{- if .Values.team }}
---
apiVersion: v1
kind: Namespace
metadata: {name: {{ .Release.Namespace }}-b, labels: {tier: gold}}
{{- end }}
