apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: inference}
spec:
  metadata: {name: inference} # expect: builtin/invalid-resource-claim forbidden
  spec:
    devices:
      requests: [{name: GPU, exactly: {deviceClassName: gpu}}] # expect: builtin/invalid-resource-claim invalid
      constraints: [{requests: [gpu], matchAttribute: example.com/socket}]
