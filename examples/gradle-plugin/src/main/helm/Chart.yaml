apiVersion: v2
name: greeter
description: ${project.description}
version: ${project.version}
appVersion: ${project.version}
