apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: selected }
spec:
  accessModes: [ReadWriteMany, ReadOnlyMany]
  volumeMode: Filesystem
  volumeName: nfs
  storageClassName: fast
  volumeAttributesClassName: gold
  resources: { requests: { storage: 1Gi }, limits: { storage: 2Gi } }
  selector: { matchLabels: { tier: fast }, matchExpressions: [{ key: zone, operator: In, values: [a] }] }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: cloned }
spec:
  accessModes: [ReadWriteOncePod]
  volumeMode: Block
  resources: { requests: { storage: 1Gi } }
  dataSource: { kind: PersistentVolumeClaim, name: origin }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: restored }
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 1Gi } }
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday }
  dataSourceRef: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: monday }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: populated }
spec:
  accessModes: [ReadWriteOnce]
  resources: { requests: { storage: 1Gi } }
  dataSourceRef: { apiGroup: example.com, kind: Archive, name: monday }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast }
provisioner: csi.example.com
parameters: { type: ssd }
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
mountOptions: [noatime]
allowedTopologies:
  - matchLabelExpressions: [{ key: example.com/zone, values: [a, x1] }, { key: example.com/rack, values: [a] }]
  - matchLabelExpressions: [{ key: example.com/zone, values: [a] }]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: slow }
provisioner: example.com/nfs
reclaimPolicy: Delete
volumeBindingMode: Immediate
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: gold }
driverName: csi.example.com
parameters: { iops: "3000" }
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: csi.example.com }
spec:
  attachRequired: false
  podInfoOnMount: true
  requiresRepublish: true
  seLinuxMount: true
  storageCapacity: true
  fsGroupPolicy: File
  nodeAllocatableUpdatePeriodSeconds: 60
  volumeLifecycleModes: [Persistent, Ephemeral]
  tokenRequests: [{ audience: vault, expirationSeconds: 600 }, { audience: "" }]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: plain.example.com }
spec: { fsGroupPolicy: None }
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: one }
spec:
  drivers:
    - {
        name: csi.example.com,
        nodeID: one,
        topologyKeys: [example.com/zone, example.com/rack],
        allocatable: { count: 8 },
      }
    - { name: example.com, nodeID: one }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: zone-a }
storageClassName: fast
capacity: 100Gi
maximumVolumeSize: 10Gi
nodeTopology: { matchLabels: { example.com/zone: a }, matchExpressions: [{ key: example.com/rack, operator: Exists }] }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: named }
spec: { attacher: csi.example.com, nodeName: one, source: { persistentVolumeName: csi } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: inline }
spec:
  attacher: csi.example.com
  nodeName: one
  source:
    inlineVolumeSpec:
      accessModes: [ReadWriteOnce]
      volumeMode: Filesystem
      persistentVolumeReclaimPolicy: Retain
      csi: { driver: csi.example.com, volumeHandle: one }
