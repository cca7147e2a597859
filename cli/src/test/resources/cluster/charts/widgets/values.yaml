spec:
  size: 1
  parts: [a, b]
