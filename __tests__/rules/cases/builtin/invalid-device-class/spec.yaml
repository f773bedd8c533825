apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors: [{}] # expect: builtin/invalid-device-class required
  config:
    - {} # expect: builtin/invalid-device-class required
    - opaque: {driver: GPU.example.com, parameters: {}}
    - opaque: {driver: example.com/gpu, parameters: {}} # expect: builtin/invalid-device-class invalid
    - opaque: {driver: gpu.example.com} # expect: builtin/invalid-device-class required
