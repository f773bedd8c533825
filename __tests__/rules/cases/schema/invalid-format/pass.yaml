apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    limits.memory: 8Gi
---
apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  username: YWRtaW4=
