apiVersion: cert-manager.io/v1
kind: Certificate # expect: schema/missing-schema notFound
metadata:
  name: long
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  commonName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.example.com # expect: cert-manager/invalid-certificate tooLong
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: longest
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  commonName: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.example.com
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: bytes
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  commonName: ééééééééééééééééééééééééééééééééé # expect: cert-manager/invalid-certificate tooLong
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: none
spec: # expect: cert-manager/invalid-certificate required
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: []
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: addresses
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  ipAddresses:
    - 10.0.0.1
    - "::ffff:10.0.0.1"
    - 10.0.0.01 # expect: cert-manager/invalid-certificate invalid
    - 10.0.0.0/8 # expect: cert-manager/invalid-certificate invalid
  emailAddresses:
    - first.last+tag@example.com
    - Ops <ops@example.com> # expect: cert-manager/invalid-certificate invalid
    - ops..team@example.com # expect: cert-manager/invalid-certificate invalid
  otherNames:
    - {oid: 1.3.6.1, utf8Value: ops}
    - {oid: upn, utf8Value: ops} # expect: cert-manager/invalid-certificate invalid
    - {oid: 1.3.6.1} # expect: cert-manager/invalid-certificate required
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: literal
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  literalSubject: 'CN=web, O=Example\, Inc.,OU=a+OU=b,2.5.4.42=Ann'
  subject: {organizations: []}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: literal-comma
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  literalSubject: CN=web,O=Example, Inc. # expect: cert-manager/invalid-certificate invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: literal-type
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  literalSubject: cn=web # expect: cert-manager/invalid-certificate invalid
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: literal-long
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  literalSubject: O=Example,CN=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # expect: cert-manager/invalid-certificate tooLong
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: literal-escaped
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  literalSubject: CN=aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa\2C\,
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: literal-nameless
spec: # expect: cert-manager/invalid-certificate required
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  literalSubject: O=Example
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: literal-and-more
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  literalSubject: CN=web
  commonName: web # expect: cert-manager/invalid-certificate forbidden
  subject: {countries: [FR]} # expect: cert-manager/invalid-certificate forbidden
