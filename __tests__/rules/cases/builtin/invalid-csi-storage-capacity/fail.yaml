apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: zone-a}
storageClassName: fast
capacity: -100Gi # expect: builtin/invalid-csi-storage-capacity invalid
