apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease # expect: schema/missing-schema notFound
metadata:
  name: web
  namespace: default
spec:
  interval: 10m
  chart:
    spec:
      chart: ./web
      reconcileStrategy: Revision
      sourceRef: { kind: GitRepository, name: flux-system }
