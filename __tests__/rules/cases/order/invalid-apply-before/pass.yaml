apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    mia-platform.eu/apply-before-kinds: Secret
