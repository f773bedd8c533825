apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    limits.memory: 8GiB # expect: schema/invalid-format invalid
---
apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  username: admin # expect: schema/invalid-format invalid
