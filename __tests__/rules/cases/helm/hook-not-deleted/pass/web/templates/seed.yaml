apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: hook-failed,before-hook-creation
