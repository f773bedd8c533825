apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: csi.example.com}
spec:
  fsGroupPolicy: Always # expect: builtin/invalid-csi-driver unsupported
  tokenRequests:
    - {audience: "", expirationSeconds: 4294967296}
    - {audience: ""} # expect: builtin/invalid-csi-driver duplicate
    - {audience: vault, expirationSeconds: 599} # expect: builtin/invalid-csi-driver invalid
