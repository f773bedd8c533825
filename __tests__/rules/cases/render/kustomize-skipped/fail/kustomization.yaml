resources:
  - settings.yaml
  - /opt/platform/base # expect: render/kustomize-skipped unsupported
