apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install
