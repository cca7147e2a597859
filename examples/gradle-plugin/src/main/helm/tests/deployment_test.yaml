suite: deployment
tests:
  - it: runs the image of this build
    asserts:
      - matchRegex:
          path: spec.template.spec.containers[0].image
          pattern: ^registry\.example\.com/greeter:\d
  - it: passes on the greeting
    set:
      greeting: Ahoy
    asserts:
      - equal:
          path: spec.template.spec.containers[0].env[0].value
          value: Ahoy
