{{- $route := .Values.httpRoute }}
{{- if $route.enabled }}
{{- $backend := dict "name" (include "<CHARTNAME>.fullname" .) "port" .Values.service.port }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  {{- include "<CHARTNAME>.metadata" . | nindent 2 }}
  {{- with $route.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- pick $route "parentRefs" "hostnames" | toYaml | nindent 2 }}
  rules:
    {{- range $route.rules }}
    - {{ merge (dict "backendRefs" (list $backend)) . | toYaml | indent 6 | trim }}
    {{- end }}
{{- end }}
