apiVersion: v1
kind: PersistentVolume
metadata: {name: cinder}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  cinder: {volumeID: a, secretRef: {name: login}} # expect: builtin/invalid-persistent-volume required
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: gluster}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  glusterfs: {endpoints: a, path: a, endpointsNamespace: ""} # expect: builtin/invalid-persistent-volume invalid # expect: builtin/deprecated-field unsupported
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: share}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  azureFile: {secretName: a, shareName: a, secretNamespace: ""} # expect: builtin/invalid-persistent-volume required
