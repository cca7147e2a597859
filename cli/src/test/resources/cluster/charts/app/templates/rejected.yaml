{{- if .Values.rejected }}
apiVersion: v1
kind: Service
metadata:
  name: rejected
spec:
  ports:
    - port: 99999
{{- end }}
