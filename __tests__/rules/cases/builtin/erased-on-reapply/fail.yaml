apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: # expect: builtin/erased-on-reapply invalid
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
