resources:
  - settings.yaml
namePrefix: dev-
