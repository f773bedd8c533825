apiVersion: v1
kind: ConfigMap
metadata:
  name: gained
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: changed
  deletionGracePeriodSeconds: 30
