apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "1.5" # expect: order/invalid-wave invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: b
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "+05"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: c
  annotations:
    argocd.argoproj.io/sync-wave: " 1" # expect: order/invalid-wave invalid
