apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # expect: schema/missing-schema notFound
metadata: {name: apps, namespace: shop}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef:
    kind: GitRepository
    name: flux-system # expect: flux/missing-source notFound
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./cluster
  sourceRef: {kind: GitRepository, name: flux-system}
