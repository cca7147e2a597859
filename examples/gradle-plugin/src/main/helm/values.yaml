image:
  repository: registry.example.com/greeter
  # The build sets this to the project's version.
  tag: latest

# The application fills in this placeholder, so the build leaves it alone.
greeting: Hello, ${USER}
