apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: sound
spec:
  selectors:
    - cel:
        expression: device.capacity["example.com"].memory.compareTo(quantity("1Gi")) >= 0
    - cel:
        expression: cel.bind(gpu, device.attributes["example.com"], gpu.shared && gpu.version.isLessThan(semver("2.0.0")))
    - cel:
        expression: '[1, 2].exists(size, size > 1) && sets.contains([1], [1])'
    - cel:
        expression: device.attributes["example.com"].?model.hasValue() || optional.none().hasValue()
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: unquoted
spec:
  selectors:
    - cel:
        expression: device.driver == gpu.example.com # expect: builtin/invalid-expression invalid
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: assigns
spec:
  devices:
    requests:
      - name: gpu
        exactly:
          deviceClassName: sound
          selectors:
            - cel:
                expression: device.driver = "gpu.example.com" # expect: builtin/invalid-expression invalid
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: misspelt
spec:
  spec:
    devices:
      requests:
        - name: gpu
          firstAvailable:
            - name: large
              deviceClassName: sound
              selectors:
                - cel:
                    expression: devices.driver == "gpu.example.com" # expect: builtin/invalid-expression invalid
