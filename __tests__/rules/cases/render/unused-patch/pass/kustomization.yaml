resources:
  - settings.yaml
patches:
  - path: debug-patch.yaml
