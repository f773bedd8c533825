apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: data}
spec:
  attacher: csi.example.com
  nodeName: node-1
  source: {persistentVolumeName: data}
