# Ignored while autoscaling is enabled.
replicaCount: 1

image:
  repository: nginx
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
# For a private registry: [{name: my-login}]
imagePullSecrets: []

# Objects are named RELEASE-CHART. The first replaces the chart's part, and the second the whole name.
nameOverride: ""
fullnameOverride: ""

serviceAccount:
  create: true
  # Empty means the full name or, if none is created, the namespace's default account.
  name: ""
  annotations: {}
  # Whether pods get a token for the Kubernetes API.
  automount: true

service:
  type: ClusterIP
  # The container listens on the same port.
  port: 80

# Traffic from outside, by an Ingress.
ingress:
  enabled: false
  className: ""
  annotations: {}
  hosts:
    - host: app.example.com
      paths:
        - path: /
          pathType: Prefix
  # [{secretName: app-tls, hosts: [app.example.com]}]
  tls: []

# Traffic from outside, by the Gateway API, which must be installed in the cluster.
httpRoute:
  enabled: false
  annotations: {}
  parentRefs:
    - name: gateway
  hostnames:
    - app.example.com
  # Each rule is sent to this chart's Service.
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /

# The targets are shares of resources.requests, so set those too.
autoscaling:
  enabled: false
  minReplicas: 1
  maxReplicas: 100
  targetCPUUtilizationPercentage: 80
  # targetMemoryUtilizationPercentage: 80

# These go into the container as they are.
# {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 128Mi}}
resources: {}
# {runAsNonRoot: true, readOnlyRootFilesystem: true}
securityContext: {}
livenessProbe:
  httpGet:
    path: /
    port: http
readinessProbe:
  httpGet:
    path: /
    port: http
volumeMounts: []

# These go into the pod as they are.
podAnnotations: {}
podLabels: {}
podSecurityContext: {}
volumes: []
nodeSelector: {}
tolerations: []
affinity: {}
