apiVersion: $NS.example.com/v1
kind: Widget
metadata:
  name: w
spec: {{ toJson .Values.spec }}
