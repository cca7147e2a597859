apiVersion: v2
name: greeter
description: A greeting in a ConfigMap
# The build puts the version of the Maven project here.
version: 0.0.0
