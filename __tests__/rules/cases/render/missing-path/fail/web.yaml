apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # expect: schema/missing-schema notFound
metadata:
  name: web
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  sourceRef:
    kind: GitRepository
    name: flux-system
  path: ./apps/wbe # expect: render/missing-path notFound
