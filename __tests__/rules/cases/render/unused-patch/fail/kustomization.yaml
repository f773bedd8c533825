resources:
  - settings.yaml
