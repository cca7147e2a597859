apiVersion: v2
name: app
version: 1.0.0
appVersion: "2.1"
annotations:
  team: core
