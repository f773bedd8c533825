apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app: web
    team: shop
