apiVersion: v1
kind: Pod
metadata:
  name: {{ include "shop.name" . }}-ready
  annotations:
    helm.sh/hook: test
spec:
  restartPolicy: Never
  containers:
    - name: probe
      image: busybox:1.37
      command: [wget, --spider, "http://{{ include "shop.name" . }}/ready"]
