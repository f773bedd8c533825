apiVersion: v1
kind: PersistentVolume
metadata:
  name: host
  annotations:
    volume.beta.kubernetes.io/mount-options: ro # expect: builtin/invalid-persistent-volume forbidden
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  hostPath: {path: /data}
