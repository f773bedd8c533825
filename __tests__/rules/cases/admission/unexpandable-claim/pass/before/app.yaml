apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
provisioner: example.com/local
allowVolumeExpansion: true
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources:
    requests:
      storage: 10Gi
