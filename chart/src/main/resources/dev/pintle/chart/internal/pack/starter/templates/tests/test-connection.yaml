# `test` runs this pod, which passes if the Service answers. Without the selector labels, it gets none of that traffic.
apiVersion: v1
kind: Pod
metadata:
  name: {{ include "<CHARTNAME>.fullname" . }}-test-connection
  annotations:
    helm.sh/hook: test
spec:
  restartPolicy: Never
  containers:
    - name: request
      image: busybox:1.37
      command: [wget, -O-, "http://{{ include "<CHARTNAME>.fullname" . }}:{{ .Values.service.port }}"]
