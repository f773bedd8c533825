# kubernetes-version: 1.37
apiVersion: certificates.k8s.io/v1 # expect: schema/unverified-release unsupported
kind: ClusterTrustBundle
metadata:
  name: roots # expect: builtin/invalid-trust-bundle invalid
spec:
  signerName: example.com/shop
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    ...
    -----END CERTIFICATE-----
