apiVersion: v2
name: <CHARTNAME>
description: A web application on Kubernetes
type: application
# Raise this with every change to the chart.
version: 0.1.0
# The version of the application, and the default tag of its image. Keep the quotes, or 1.10 is read as 1.1.
appVersion: "1.28.0"
