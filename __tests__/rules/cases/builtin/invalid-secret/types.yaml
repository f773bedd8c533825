apiVersion: v1
kind: Secret
metadata: {name: no-key}
type: kubernetes.io/tls
data: {tls.crt: ""} # expect: builtin/invalid-secret required
---
apiVersion: v1
kind: Secret
metadata: {name: merged}
type: kubernetes.io/tls
data: {tls.crt: ""} # expect: builtin/unusable-tls-secret invalid
stringData: {tls.key: ""}
---
apiVersion: v1
kind: Secret
metadata: {name: slip}
type: kubernetes.io/tls
stringData:
  tls.cert: a # expect: builtin/invalid-secret required
  tls.key: a
---
apiVersion: v1
kind: Secret
metadata: {name: no-login}
type: kubernetes.io/basic-auth
stringData: {token: a} # expect: builtin/invalid-secret required
---
apiVersion: v1
kind: Secret
metadata: {name: password-only}
type: kubernetes.io/basic-auth
stringData: {password: ""}
---
apiVersion: v1
kind: Secret
metadata: {name: emptied}
type: kubernetes.io/ssh-auth
data: {ssh-privatekey: YQ==}
stringData: {ssh-privatekey: ""} # expect: builtin/invalid-secret required
---
apiVersion: v1
kind: Secret
metadata: {name: not-json}
type: kubernetes.io/dockercfg
data: {.dockercfg: YQ==} # expect: builtin/invalid-secret invalid
---
apiVersion: v1
kind: Secret
metadata: {name: list}
type: kubernetes.io/dockercfg
stringData: {.dockercfg: "[]"} # expect: builtin/invalid-secret invalid
---
apiVersion: v1
kind: Secret
metadata: {name: null-config}
type: kubernetes.io/dockercfg
stringData: {.dockercfg: "null"}
---
apiVersion: v1
kind: Secret
metadata: {name: encoded-twice}
type: kubernetes.io/dockerconfigjson
stringData: {.dockerconfigjson: e30=} # expect: builtin/invalid-secret invalid
---
apiVersion: v1
kind: Secret
metadata: {name: nobodys} # expect: builtin/invalid-secret required
type: kubernetes.io/service-account-token
---
apiVersion: v1
kind: Secret
metadata: {name: bad-key}
type: kubernetes.io/other
stringData: {a b: c} # expect: builtin/invalid-secret invalid
