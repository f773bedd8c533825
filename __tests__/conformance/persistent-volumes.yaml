apiVersion: v1
kind: PersistentVolume
metadata: { name: csi }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOncePod]
  persistentVolumeReclaimPolicy: Delete
  storageClassName: fast
  volumeAttributesClassName: gold
  volumeMode: Block
  mountOptions: [noatime]
  claimRef: { name: data, namespace: shop }
  csi:
    driver: csi.example.com
    volumeHandle: one
    volumeAttributes: { tier: fast }
    controllerPublishSecretRef: { name: login, namespace: shop }
    controllerExpandSecretRef: { name: login, namespace: shop }
    nodeStageSecretRef: { name: login, namespace: shop }
    nodePublishSecretRef: { name: login, namespace: shop }
    nodeExpandSecretRef: { name: login, namespace: shop }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  volumeMode: Filesystem
  persistentVolumeReclaimPolicy: Retain
  local: { path: /mnt/disk, fsType: ext4 }
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{ key: kubernetes.io/hostname, operator: In, values: [one] }]
          matchFields: [{ key: metadata.name, operator: NotIn, values: [two] }]
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: host }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  persistentVolumeReclaimPolicy: Recycle
  hostPath: { path: /a, type: Directory }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: nfs }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteMany, ReadOnlyMany]
  nfs: { server: example.com, path: /export }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: iscsi }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  iscsi:
    targetPortal: example.com:3260
    iqn: iqn.2024-01.com.example:disk
    initiatorName: iqn.2024-01.com.example:node
    lun: 1
    chapAuthSession: true
    secretRef: { name: login, namespace: shop }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: rbd }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  rbd: { monitors: [example.com:6789], image: disk, secretRef: { name: login, namespace: shop } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: ceph }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  cephfs: { monitors: [example.com:6789], secretRef: { name: login, namespace: shop } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: cinder }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  cinder: { volumeID: one, secretRef: { name: login, namespace: shop } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: gluster }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  glusterfs: { endpoints: gluster, endpointsNamespace: shop, path: share }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: share }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  azureFile: { secretName: login, secretNamespace: shop, shareName: share }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: blob }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  azureDisk: { diskName: disk, diskURI: "https://example.com/disk.vhd", kind: Dedicated, cachingMode: ReadOnly }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: flex }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  flexVolume: { driver: example/lvm, options: { size: 1G }, secretRef: { name: login, namespace: shop } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: storageos }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  storageos: { volumeName: one, secretRef: { name: login, namespace: shop } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: scaleio }
spec:
  capacity: { storage: 5Gi }
  accessModes: [ReadWriteOnce]
  scaleIO:
    { gateway: "https://example.com", system: one, volumeName: disk, secretRef: { name: login, namespace: shop } }
