apiVersion: v1
kind: ConfigMap
metadata:
  name: harmless
  creationTimestamp: "2024-05-01T10:00:00Z"
  generation: 3
  resourceVersion: ""
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: managed
  managedFields: [] # expect: builtin/exported-metadata forbidden
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: deleted
  deletionTimestamp: "2024-05-01T10:00:00Z" # expect: builtin/exported-metadata forbidden
