apiVersion: v1
kind: Secret
metadata:
  name: empty
type: kubernetes.io/tls
data:
  tls.crt: "" # expect: builtin/unusable-tls-secret invalid
  tls.key: ""
---
apiVersion: v1
kind: Secret
metadata:
  name: no-key
type: kubernetes.io/tls
stringData:
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    cGxhY2Vob2xkZXI=
    -----END CERTIFICATE-----
  tls.key: changeme # expect: builtin/unusable-tls-secret invalid
---
apiVersion: v1
kind: Secret
metadata:
  name: elliptic
type: kubernetes.io/tls
stringData:
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    cGxhY2Vob2xkZXI=
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN EC PRIVATE KEY-----
    cGxhY2Vob2xkZXI=
    -----END EC PRIVATE KEY-----
---
apiVersion: v1
kind: Secret
metadata:
  name: encoded-twice
type: kubernetes.io/tls
stringData:
  tls.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t # expect: builtin/unusable-tls-secret invalid
  tls.key: changeme
