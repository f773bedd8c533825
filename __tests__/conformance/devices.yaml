apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: training }
spec:
  devices:
    requests:
      - name: card
        exactly:
          deviceClassName: gpu.example.com
          allocationMode: ExactCount
          count: 2
          adminAccess: false
          selectors: [{ cel: { expression: "true" } }]
          tolerations: [{ key: example.com/hot, operator: Exists }]
          capacity: { requests: { memory: 1Gi } }
      - name: link
        firstAvailable:
          - { name: fast, deviceClassName: fabric.example.com, allocationMode: All }
          - { name: slow, deviceClassName: ethernet.example.com }
    constraints:
      - { requests: [card, link/fast], matchAttribute: example.com/socket }
    config:
      - requests: [link]
        opaque: { driver: fabric.example.com, parameters: { mtu: 9000 } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: inference }
spec:
  metadata: { labels: { app: inference }, annotations: { example.com/owner: research } }
  spec:
    devices:
      requests: [{ name: card, exactly: { deviceClassName: gpu.example.com } }]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
spec:
  extendedResourceName: example.com/gpu
  selectors: [{ cel: { expression: 'device.driver == "gpu.example.com"' } }]
  config: [{ opaque: { driver: gpu.example.com, parameters: { sharing: time } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: rack-1-gpus }
spec:
  driver: gpu.example.com
  nodeName: rack-1
  pool: { name: north/rack-1, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: card-0
      attributes:
        model: { string: large }
        example.com/socket: { int: 0 }
        shared: { bool: false }
        firmware: { version: 1.20.3-rc.1+build.7 }
      capacity: { memory: { value: 80Gi } }
    - { name: card-1, taints: [{ key: example.com/hot, effect: NoSchedule }] }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: north-fabric }
spec:
  driver: fabric.example.com
  pool: { name: north, resourceSliceCount: 2 }
  nodeSelector: { nodeSelectorTerms: [{ matchExpressions: [{ key: zone, operator: In, values: [north] }] }] }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: licences }
spec: { driver: licences.example.com, allNodes: true, pool: { name: site, resourceSliceCount: 1 } }
