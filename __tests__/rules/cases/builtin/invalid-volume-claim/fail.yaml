apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWrite] # expect: builtin/invalid-volume-claim unsupported
  resources: {requests: {storage: 1Gi}}
