extends: [recommended-strict]
rules:
  # The package names no licence.
  info-license: "off"
  # The routes about the service itself take no input, and so refuse none.
  operation-4xx-response: "off"
