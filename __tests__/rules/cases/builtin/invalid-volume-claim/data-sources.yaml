apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: nameless}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim} # expect: builtin/invalid-volume-claim required
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: dropped}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  # The server drops a dataSource of an unknown kind before it looks at it.
  dataSource: {kind: Archive}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: groupless}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSourceRef: {kind: VolumeSnapshot, name: monday} # expect: builtin/invalid-volume-claim invalid
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: different}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: PersistentVolumeClaim, name: a} # expect: builtin/invalid-volume-claim invalid
  dataSourceRef: {kind: PersistentVolumeClaim, name: b}
