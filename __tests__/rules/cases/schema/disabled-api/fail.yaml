apiVersion: resource.k8s.io/v1beta2 # expect: schema/disabled-api unsupported
kind: DeviceClass
metadata:
  name: gpu
spec: {}
