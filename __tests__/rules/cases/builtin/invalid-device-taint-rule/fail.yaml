# kubernetes-version: 1.37
apiVersion: resource.k8s.io/v1 # expect: schema/unverified-release unsupported
kind: DeviceTaintRule
metadata:
  name: worn
spec:
  deviceSelector:
    driver: gpu.example.com
  taint:
    key: example.com/worn
    effect: PreferNoSchedule # expect: builtin/invalid-device-taint-rule unsupported
