apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
data:
  run.sh: |
    hosts=(a b)
    ping "${hosts[0]}.${DOMAIN}" # expect: flux/bad-substitution invalid
