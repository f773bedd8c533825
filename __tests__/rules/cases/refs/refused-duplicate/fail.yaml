apiVersion: v1
kind: Secret
metadata:
  name: login
type: example.com/token
---
apiVersion: v1
kind: Secret
metadata:
  name: login # expect: refs/refused-duplicate duplicate
type: example.com/password
