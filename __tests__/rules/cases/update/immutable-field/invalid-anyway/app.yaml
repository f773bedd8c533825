apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fast
provisioner: example.com/disk
reclaimPolicy: Keep # expect: builtin/invalid-storage-class unsupported
