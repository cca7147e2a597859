image: nginx:1.29
tier: FREE
replicas: 1
uploadBytes: 1000000
