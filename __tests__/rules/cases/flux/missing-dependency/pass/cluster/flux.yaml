apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # expect: schema/missing-schema notFound
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: storage
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: storage, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./storage
  sourceRef: {kind: GitRepository, name: flux-system}
