persistence:
  enabled: true
