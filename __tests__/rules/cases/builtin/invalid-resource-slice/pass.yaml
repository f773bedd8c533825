apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: rack-1-gpus
spec:
  driver: gpu.example.com
  nodeName: rack-1
  pool: {name: rack-1, resourceSliceCount: 1}
  devices:
    - name: card-0
      attributes:
        firmware: {version: 1.2.0}
