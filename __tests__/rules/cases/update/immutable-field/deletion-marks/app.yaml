apiVersion: v1
kind: ConfigMap
metadata:
  name: gained
  deletionGracePeriodSeconds: 30 # expect: update/immutable-field forbidden # expect: builtin/exported-metadata forbidden
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: changed
  deletionGracePeriodSeconds: 60 # expect: update/immutable-field forbidden # expect: builtin/exported-metadata forbidden
