# kubernetes-version: 1.32
apiVersion: v1
kind: Endpoints
metadata: {name: web}
subsets:
  - addresses: [{ip: 192.0.2.01}] # expect: builtin/ambiguous-address invalid
    notReadyAddresses: [{ip: 192.0.2.02}] # expect: builtin/ambiguous-address invalid
