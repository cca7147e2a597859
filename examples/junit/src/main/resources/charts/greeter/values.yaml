replicas: 1
image: registry.example.com/greeter:1.0.0
