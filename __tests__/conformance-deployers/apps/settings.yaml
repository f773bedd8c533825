apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop0000
  annotations: { example.com/owner: shop }
data:
  mode: live
  start.sh: |
    cd /srv
    exec ./serve
---
apiVersion: v1
kind: Secret
metadata:
  name: login
  namespace: shop0000
type: Opaque
stringData: { user: shop }
data: { greeting: aGVsbG8= }
