apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings # expect: refs/duplicate-object duplicate
data: {colour: blue}
