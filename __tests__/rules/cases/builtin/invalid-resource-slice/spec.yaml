apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: nowhere}
spec: {driver: gpu.example.com, pool: {name: north, resourceSliceCount: 1}} # expect: builtin/invalid-resource-slice required
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: devices}
spec:
  driver: gpu.example.com
  allNodes: false # expect: builtin/invalid-resource-slice invalid
  pool: {name: north//1, resourceSliceCount: 1} # expect: builtin/invalid-resource-slice invalid
  devices:
    - name: card
    - name: card # expect: builtin/invalid-resource-slice duplicate
      attributes:
        empty: {} # expect: builtin/invalid-resource-slice required
        both: {int: 1, bool: true} # expect: builtin/invalid-resource-slice forbidden
        numa-node: {int: 1} # expect: builtin/invalid-resource-slice invalid
        padded: {version: 1.0.0-01} # expect: builtin/invalid-resource-slice invalid
        built: {version: 1.0.0-rc.1+01}
