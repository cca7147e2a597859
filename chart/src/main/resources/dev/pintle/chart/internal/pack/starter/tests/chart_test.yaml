# Run these with `pintle unittest`, or with the helm-unittest plugin. They need no cluster.
suite: the workload
templates:
  - deployment.yaml
tests:
  - it: takes the image's tag from the chart's appVersion
    chart:
      appVersion: 1.2.3
    set:
      image.repository: example.com/app
    asserts:
      - equal:
          path: spec.template.spec.containers[0].image
          value: example.com/app:1.2.3

  - it: leaves the number of pods to the autoscaler, if there is one
    set:
      autoscaling.enabled: true
    asserts:
      - isKind:
          of: Deployment
      - notExists:
          path: spec.replicas
---
suite: traffic from outside
templates:
  - ingress.yaml
tests:
  - it: is off by default
    asserts:
      - hasDocuments:
          count: 0

  - it: goes to the Service
    set:
      fullnameOverride: web
      ingress.enabled: true
    asserts:
      - equal:
          path: spec.rules[0].http.paths[0].backend.service.name
          value: web
