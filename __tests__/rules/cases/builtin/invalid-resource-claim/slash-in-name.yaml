apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: slash-in-name}
spec:
  devices:
    requests:
      - name: link
        firstAvailable:
          - {name: very/fast, deviceClassName: link.example.com} # expect: builtin/invalid-resource-claim invalid
    constraints:
      - {requests: [link/fast], matchAttribute: example.com/rack}
