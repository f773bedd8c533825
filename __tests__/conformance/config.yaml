apiVersion: v1
kind: ConfigMap
metadata: { name: shop }
immutable: true
data: { shop.ini: "open = 9", GREETING: hello }
binaryData: { logo.png: AAEC }
---
apiVersion: v1
kind: Secret
metadata: { name: opaque }
type: Opaque
immutable: true
data: { word: b2xk, other: YQ== }
stringData: { word: café }
---
apiVersion: v1
kind: Secret
metadata: { name: token, annotations: { kubernetes.io/service-account.name: shop } }
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Secret
metadata: { name: registry }
type: kubernetes.io/dockerconfigjson
stringData: { .dockerconfigjson: '{"auths": {}}' }
---
apiVersion: v1
kind: Secret
metadata: { name: old-registry }
type: kubernetes.io/dockercfg
data: { .dockercfg: e30= }
---
apiVersion: v1
kind: Secret
metadata: { name: login }
type: kubernetes.io/basic-auth
stringData: { username: clerk }
---
apiVersion: v1
kind: Secret
metadata: { name: ssh }
type: kubernetes.io/ssh-auth
data: { ssh-privatekey: YQ== }
---
apiVersion: v1
kind: Secret
metadata: { name: tls }
type: kubernetes.io/tls
data: { tls.crt: YQ== }
stringData: { tls.key: b }
---
apiVersion: v1
kind: Secret
metadata: { name: bootstrap }
type: bootstrap.kubernetes.io/token
stringData: { token-id: abcdef }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: shop }
automountServiceAccountToken: false
imagePullSecrets: [{ name: registry }]
secrets: [{ name: token, kind: Secret, namespace: default }]
