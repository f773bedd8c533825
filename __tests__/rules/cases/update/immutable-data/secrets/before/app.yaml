apiVersion: v1
kind: Secret
metadata:
  name: changed
immutable: true
stringData:
  word: one
---
apiVersion: v1
kind: Secret
metadata:
  name: moved
immutable: true
data:
  word: b25l
