apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: web, image: web}]
  volumes:
    - {name: code, gitRepo: {repository: https://example.com/code.git}} # expect: builtin/deprecated-field unsupported
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: web}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  persistentVolumeReclaimPolicy: Recycle # expect: builtin/deprecated-field unsupported
  cephfs: {monitors: [ceph]} # expect: builtin/deprecated-field unsupported
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web}
addressType: FQDN # expect: builtin/deprecated-field unsupported
endpoints: [{addresses: [db.example.com]}]
---
apiVersion: v1
kind: Node
metadata: {name: web}
spec: {externalID: i-123} # expect: builtin/deprecated-field unsupported
