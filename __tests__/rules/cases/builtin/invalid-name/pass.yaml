apiVersion: v1
kind: ConfigMap
metadata:
  name: web.settings
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shop:Reader
