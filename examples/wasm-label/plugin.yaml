apiVersion: v1
name: label
version: 0.1.0
type: postrenderer/v1
runtime: extism/v1
