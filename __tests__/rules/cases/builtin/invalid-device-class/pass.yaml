apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu.example.com
spec:
  config:
    - opaque:
        driver: gpu.example.com
        parameters: {sharing: time}
