kind: Kustomization
resources: []
