replicas: 3
image:
  tag: "1.4.2"
ingress:
  host: shop.example.com
settings:
  LOG_LEVEL: warn
global:
  environment: production
