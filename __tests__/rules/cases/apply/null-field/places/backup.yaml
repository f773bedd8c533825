apiVersion: example.com/v1
kind: Backup
metadata:
  name: nightly
  namespace: shop
  labels:
spec:
  mode: null
  note: null
  bucket: null # expect: crd/invalid-value required
  tags:
    team: null # expect: apply/null-field invalid
  extra:
    anything: null
  template:
    metadata:
      name: null # expect: apply/null-field invalid
