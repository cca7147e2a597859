{{- if .Values.web }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
      annotations: {testbed/fate: {{ .Values.fate }}}
    spec:
      containers:
        - name: web
          image: web:1
          env:
            - {name: GREETING, value: {{ .Values.greeting | quote }}}
            {{- with .Values.colour }}
            - {name: COLOUR, value: {{ . }}}
            {{- end }}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
    - {name: http, port: 80}
{{- end }}
