apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: training
spec:
  devices:
    requests:
      - name: gpus
        exactly: {deviceClassName: gpu.example.com, count: 2}
    constraints:
      - requests: [gpu] # expect: builtin/invalid-resource-claim notFound
        matchAttribute: gpu.example.com/model
