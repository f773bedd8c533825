apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: &common
    team: shop
    tier: front
data:
  tier: back # expect: yaml/merge-override duplicate
  <<: *common
