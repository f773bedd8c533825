apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
  namespace: shop
data:
  level: debug
