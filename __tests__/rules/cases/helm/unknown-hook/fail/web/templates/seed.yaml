apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: preinstall # expect: helm/unknown-hook unsupported
