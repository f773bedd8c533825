apiVersion: v1
kind: Secret
metadata:
  name: changed
immutable: true
stringData:
  word: two # expect: update/immutable-data forbidden
---
apiVersion: v1
kind: Secret
metadata:
  name: moved
immutable: true
stringData:
  word: one
