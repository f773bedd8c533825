apiVersion: cert-manager.io/v1
kind: ClusterIssuer # expect: schema/missing-schema notFound
metadata:
  name: acme
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - dns01:
          cloudflare:
            apiTokenSecretRef: {name: cloudflare, key: token}
