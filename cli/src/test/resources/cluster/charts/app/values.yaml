greeting: hello
colour: blue
# More ConfigMaps, by name, each with its annotations.
extra: {}
# Adds a Deployment and its Service. `fate` is what the test cluster makes of the pods.
web: false
fate: ready
# Adds a Service that the server rejects.
rejected: false
# By name: events, and optionally kind (ConfigMap, Pod or Job), weight, delete, log and fate.
hooks: {}
# Claims, by name, each with its annotations.
claims: {}
# Adds a second namespace.
team: false
