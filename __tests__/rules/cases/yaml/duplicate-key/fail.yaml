apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app: web
  labels: # expect: yaml/duplicate-key duplicate
    team: shop
