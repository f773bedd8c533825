apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: modeless}
spec:
  accessModes: [] # expect: builtin/invalid-volume-claim required
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: single}
spec:
  accessModes: [ReadWriteOncePod, ReadOnlyMany] # expect: builtin/invalid-volume-claim forbidden
  resources: {requests: {storage: 1Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: limit}
spec:
  accessModes: [ReadWriteOnce]
  resources: {limits: {storage: 1Gi}} # expect: builtin/invalid-volume-claim required
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: zero}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 0}} # expect: builtin/invalid-volume-claim invalid
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: classless}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: ""
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: fields}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
  storageClassName: Fast # expect: builtin/invalid-volume-claim invalid
  volumeAttributesClassName: Gold # expect: builtin/invalid-volume-claim invalid
  volumeMode: block # expect: builtin/invalid-volume-claim unsupported
  selector: {matchExpressions: [{key: a, operator: In}]} # expect: builtin/invalid-volume-claim required
