apiVersion: v1
kind: Service
metadata:
  {{- include "shop.metadata" . | nindent 2 }}
spec:
  selector:
    {{- include "shop.selector" . | nindent 4 }}
  ports:
    - name: http
      port: 80
      targetPort: http
