apiVersion: v2
name: shop
description: A web shop with an optional cache
version: 0.1.0
appVersion: "1.4.0"
kubeVersion: ">=1.25.0-0"
dependencies:
  - name: cache
    version: 0.1.x
    condition: cache.enabled
