apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: leader
  creationTimestamp: 2025-01-31 # expect: schema/invalid-format invalid
spec:
  acquireTime: 2025-01-31T09:30:00.000000Z
  renewTime: 2025-01-31T09:30:00Z # expect: schema/invalid-format invalid
