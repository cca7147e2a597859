replicas: 1

image:
  repository: registry.example.com/shop
  # Empty means the chart's appVersion.
  tag: ""

port: 8080

# Environment variables. A change here restarts the pods.
settings:
  LOG_LEVEL: info

resources:
  requests:
    cpu: 100m
    memory: 256Mi

ingress:
  # With no host there is no Ingress.
  host: ""

cache:
  enabled: true
  memory: 128

global:
  environment: development
