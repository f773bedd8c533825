apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
items: [] # expect: gate/invalid-list forbidden
---
apiVersion: v1
kind: List
items:
  - web.yaml # expect: gate/invalid-list invalid
