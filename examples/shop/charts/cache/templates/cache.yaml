{{- $labels := dict "app.kubernetes.io/name" .Chart.Name "app.kubernetes.io/instance" .Release.Name -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "cache.name" . }}
  labels:
    environment: {{ (.Values.global).environment | default "development" }}
spec:
  selector:
    matchLabels:
      {{- toYaml $labels | nindent 6 }}
  template:
    metadata:
      labels:
        {{- toYaml $labels | nindent 8 }}
    spec:
      containers:
        - name: memcached
          image: memcached:{{ .Chart.AppVersion }}
          args: [--port={{ .Values.port }}, --memory-limit={{ .Values.memory }}]
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "cache.name" . }}
spec:
  selector:
    {{- toYaml $labels | nindent 4 }}
  ports:
    - port: {{ .Values.port }}
