apiVersion: argoproj.io/v1alpha1
kind: Application # expect: schema/missing-schema notFound
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
  syncPolicy:
    managedNamespaceMetadata: # expect: argo-cd/ignored-sync-option invalid
      labels: {team: shop}
    syncOptions:
      - CreateNamespaces=true # expect: argo-cd/ignored-sync-option unsupported
      - ServerSideApply=True # expect: argo-cd/ignored-sync-option unsupported
      - Force=true # expect: argo-cd/ignored-sync-option unsupported
      - Retry=true # expect: argo-cd/ignored-sync-option unsupported
