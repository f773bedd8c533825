resources:
  - settings.yaml
namePrefx: dev- # expect: render/kustomize-error unsupported
