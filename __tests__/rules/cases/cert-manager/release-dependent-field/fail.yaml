apiVersion: cert-manager.io/v1
kind: Issuer # expect: schema/missing-schema notFound
metadata:
  name: acme
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - http01:
          ingress:
            ingressClassName: nginx
            class: nginx # expect: cert-manager/release-dependent-field forbidden
