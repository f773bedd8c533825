apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: inline}
spec:
  attacher: csi.example.com
  nodeName: node-1
  source:
    inlineVolumeSpec:
      accessModes: [ReadWriteOnce]
      csi: {driver: csi.example.com} # expect: builtin/invalid-volume-attachment required
      capacity: {storage: 1Gi} # expect: builtin/invalid-volume-attachment forbidden
      storageClassName: fast # expect: builtin/invalid-volume-attachment forbidden
      volumeMode: Block # expect: builtin/invalid-volume-attachment unsupported
      persistentVolumeReclaimPolicy: Delete # expect: builtin/invalid-volume-attachment unsupported
