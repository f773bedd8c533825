apiVersion: v1
kind: Secret
metadata:
  name: web
type: kubernetes.io/tls
stringData:
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    cGxhY2Vob2xkZXI=
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    cGxhY2Vob2xkZXI=
    -----END PRIVATE KEY-----
