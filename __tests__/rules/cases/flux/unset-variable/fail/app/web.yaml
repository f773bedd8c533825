apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
data:
  run.sh: |
    ping "${DOMAIN}"
    rm -rf "${WORKDIR}/cache" # expect: flux/unset-variable notFound
