apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: # expect: builtin/invalid-persistent-volume required
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /mnt/disk}
