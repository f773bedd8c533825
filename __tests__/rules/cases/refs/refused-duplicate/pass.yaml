apiVersion: v1
kind: Secret
metadata:
  name: login
type: example.com/token
---
apiVersion: v1
kind: Secret
metadata:
  name: password
type: example.com/password
