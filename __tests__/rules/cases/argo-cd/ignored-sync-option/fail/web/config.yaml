apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    argocd.argoproj.io/sync-options: Prune=false Delete=false # expect: argo-cd/ignored-sync-option unsupported
