apiVersion: v2
name: bare
version: 0.1.0
description: Scenarios add the templates
