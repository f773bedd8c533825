apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: no-group
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {kind: VolumeSnapshot, name: nightly} # expect: builtin/ineffective-field unsupported
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: version-as-group
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: v1, kind: PersistentVolumeClaim, name: old} # expect: builtin/ineffective-field unsupported
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: kept
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
