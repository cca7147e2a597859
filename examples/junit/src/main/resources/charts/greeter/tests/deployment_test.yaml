suite: deployment
tests:
  - it: runs as many pods as the values say
    set:
      replicas: 5
    asserts:
      - equal:
          path: spec.replicas
          value: 5
