---
kind: Second
