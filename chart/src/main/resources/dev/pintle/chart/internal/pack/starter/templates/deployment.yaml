apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "<CHARTNAME>.metadata" . | nindent 2 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ int .Values.replicaCount }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "<CHARTNAME>.selectorLabels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "<CHARTNAME>.labels" . | fromYaml) (.Values.podLabels | default dict) | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "<CHARTNAME>.serviceAccountName" . | quote }}
      containers:
        - name: app
          image: {{ print .Values.image.repository ":" (.Values.image.tag | default .Chart.AppVersion) | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          ports:
            - name: http
              containerPort: {{ .Values.service.port }}
          {{- range $field, $value := pick .Values "resources" "securityContext" "livenessProbe" "readinessProbe" "volumeMounts" }}
          {{- if $value }}
          {{ $field }}:
            {{- toYaml $value | nindent 12 }}
          {{- end }}
          {{- end }}
      {{- with .Values.podSecurityContext }}
      securityContext:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- range $field, $value := pick .Values "imagePullSecrets" "volumes" "nodeSelector" "tolerations" "affinity" }}
      {{- if $value }}
      {{ $field }}:
        {{- toYaml $value | nindent 8 }}
      {{- end }}
      {{- end }}
