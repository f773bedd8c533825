apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
provisioner: example.com/local
allowVolumeExpansion: false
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
      storage: 20Gi # expect: admission/unexpandable-claim forbidden
