apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  namespace: shop
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
---
apiVersion: v1
kind: Namespace
metadata:
  name: office
  annotations:
    argocd.argoproj.io/sync-wave: "2" # expect: order/before-prerequisite invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: b
  namespace: office
