{apiVersion: v2, name: b, version: 0.1.0, description: beta web}
