resources:
  - settings.yaml
  - https://example.com/platform.git//base # expect: render/kustomize-skipped unsupported
