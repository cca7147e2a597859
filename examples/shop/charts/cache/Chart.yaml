apiVersion: v2
name: cache
description: A memcached for one application
version: 0.1.0
appVersion: "1.6"
