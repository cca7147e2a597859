{apiVersion: v2, name: s, version: 0.1.0}
