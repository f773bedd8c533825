resources:
  - ../base/settings.yaml # expect: render/file-outside-kustomization forbidden
