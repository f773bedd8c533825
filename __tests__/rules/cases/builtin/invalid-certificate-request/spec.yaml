apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: not-pem}
spec:
  request: YQ== # expect: builtin/invalid-certificate-request invalid
  signerName: signer # expect: builtin/invalid-certificate-request invalid
  usages:
    - any
    - any # expect: builtin/invalid-certificate-request duplicate
    - client-auth # expect: builtin/invalid-certificate-request unsupported
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: a-certificate}
spec:
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCllRPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo= # expect: builtin/invalid-certificate-request invalid
  signerName: kubernetes.io/legacy-unknown # expect: builtin/invalid-certificate-request forbidden
  usages: [] # expect: builtin/invalid-certificate-request required
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: not-base64}
spec:
  request: not base64 # expect: schema/invalid-format invalid
  signerName: example.com/signer
  usages: [any]
