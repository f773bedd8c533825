apiVersion: example.com/v1
kind: Backup
metadata:
  name: nightly
  namespace: shop
spec:
  schedule: # expect: apply/null-field invalid
