apiVersion: v1
kind: PersistentVolume
metadata: {name: sourceless}
spec: # expect: builtin/invalid-persistent-volume required
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: fast
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: zero}
spec:
  capacity: {storage: 0} # expect: builtin/invalid-persistent-volume invalid
  accessModes: [ReadWriteOnce]
  nfs: {server: example.com, path: /export}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: cpu}
spec:
  capacity: {storage: 1Gi, cpu: 1} # expect: builtin/invalid-persistent-volume unsupported
  accessModes: [ReadWriteOnce]
  nfs: {server: example.com, path: /export}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: sizeless}
spec:
  capacity: {} # expect: builtin/invalid-persistent-volume required
  accessModes: [ReadWriteOnce]
  nfs: {server: example.com, path: /export}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: fields}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  nfs: {server: example.com, path: /export}
  volumeMode: Raw # expect: builtin/invalid-persistent-volume unsupported
  persistentVolumeReclaimPolicy: Keep # expect: builtin/invalid-persistent-volume unsupported
  storageClassName: Fast # expect: builtin/invalid-persistent-volume invalid
  volumeAttributesClassName: gold # expect: builtin/invalid-persistent-volume forbidden
  nodeAffinity: {} # expect: builtin/invalid-persistent-volume required
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: root}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  hostPath: {path: /./}
  persistentVolumeReclaimPolicy: Recycle # expect: builtin/invalid-persistent-volume forbidden
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: two}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  nfs: {server: example.com, path: /export}
  csi: {driver: a, volumeHandle: a} # expect: builtin/invalid-persistent-volume forbidden
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: csi}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  csi:
    driver: csi.example.com
    volumeHandle: "" # expect: builtin/invalid-persistent-volume required
    nodeStageSecretRef: {name: unchecked}
    nodePublishSecretRef: {name: login} # expect: builtin/invalid-persistent-volume required
    controllerExpandSecretRef: {name: Login, namespace: shop} # expect: builtin/invalid-persistent-volume invalid
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: overlooked}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  nfs: {server: example.com, path: /export}
  flexVolume: {driver: example/lvm}
