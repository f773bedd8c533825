apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: &common
    team: shop
    tier: front
data:
  <<: *common
  tier: back
