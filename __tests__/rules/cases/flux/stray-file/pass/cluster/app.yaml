apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # expect: schema/missing-schema notFound
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
