apiVersion: v1
kind: Pod
metadata:
  name: malformed
  annotations:
    kubernetes.io/config.mirror: abc # expect: builtin/invalid-pod invalid
    controller.kubernetes.io/pod-deletion-cost: "+1" # expect: builtin/invalid-pod invalid
    scheduler.alpha.kubernetes.io/tolerations: '{"key": "spot"}' # expect: builtin/invalid-pod invalid
    seccomp.security.alpha.kubernetes.io/pod: default # expect: builtin/invalid-pod invalid
    container.seccomp.security.alpha.kubernetes.io/app: localhost/../app # expect: builtin/invalid-pod invalid
    container.apparmor.security.beta.kubernetes.io/app: default # expect: builtin/invalid-pod invalid
    container.apparmor.security.beta.kubernetes.io/api: unconfined # expect: builtin/invalid-pod notFound
spec:
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: bounds
  annotations:
    controller.kubernetes.io/pod-deletion-cost: "-2147483648"
    scheduler.alpha.kubernetes.io/tolerations: '[{"KEY": "spot", "unknown": 1}]'
spec:
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: beyond
  annotations:
    controller.kubernetes.io/pod-deletion-cost: "2147483648" # expect: builtin/invalid-pod invalid
    scheduler.alpha.kubernetes.io/tolerations: '[{"key": "spot", "effect": "Never"}]' # expect: builtin/invalid-pod unsupported
spec:
  containers: [{name: app, image: "app:1"}]
---
apiVersion: v1
kind: Pod
metadata:
  name: disagreeing
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
    container.seccomp.security.alpha.kubernetes.io/app: docker/default
    container.apparmor.security.beta.kubernetes.io/app: localhost/loose
spec:
  securityContext:
    seccompProfile: {type: Unconfined} # expect: builtin/invalid-pod forbidden
  containers:
    - name: app
      image: app:1
      securityContext:
        seccompProfile: {type: RuntimeDefault}
        appArmorProfile:
          type: Localhost
          localhostProfile: strict # expect: builtin/invalid-pod forbidden
---
apiVersion: v1
kind: Pod
metadata:
  name: overriding
  annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined} # expect: builtin/deprecated-annotation unsupported
spec:
  containers: [{name: app, image: "app:1"}]
  securityContext: {appArmorProfile: {type: RuntimeDefault}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: overriding}
spec:
  selector: {matchLabels: {app: overriding}}
  template:
    metadata:
      labels: {app: overriding}
      annotations: {container.apparmor.security.beta.kubernetes.io/app: unconfined} # expect: builtin/deprecated-annotation unsupported
    spec:
      containers: [{name: app, image: "app:1"}]
      securityContext: {appArmorProfile: {type: RuntimeDefault}} # expect: builtin/invalid-pod forbidden
---
apiVersion: v1
kind: Pod
metadata:
  name: mirror
  annotations: {kubernetes.io/config.mirror: abc}
spec:
  containers: [{name: app, image: "app:1"}]
  nodeName: node-1
  resourceClaims: [{name: gpu, resourceClaimName: gpu}] # expect: builtin/invalid-pod forbidden
