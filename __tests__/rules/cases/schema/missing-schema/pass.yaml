apiVersion: v1
kind: ConfigMap
metadata:
  name: small
data:
  size: "1"
