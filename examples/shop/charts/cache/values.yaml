port: 11211

# In megabytes.
memory: 64
