said: {{ .Values.greeting }} by {{ .Chart.Version }}
