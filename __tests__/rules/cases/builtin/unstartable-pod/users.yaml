apiVersion: v1
kind: Pod
metadata:
  name: web-1
spec:
  securityContext: {runAsUser: 0} # expect: builtin/unstartable-pod invalid
  containers:
    - name: web
      image: example.com/web:1
      securityContext: {runAsNonRoot: true}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-2
spec:
  securityContext: {runAsNonRoot: true}
  containers:
    - name: web
      image: example.com/web:1
      securityContext: {runAsNonRoot: false, runAsUser: 0}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-3
spec:
  securityContext: {runAsNonRoot: true, runAsUser: 0}
  containers:
    - name: web
      image: example.com/web:1
      securityContext: {runAsUser: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-4
spec:
  nodeSelector: {kubernetes.io/os: windows}
  containers:
    - name: web
      image: example.com/web:1
      securityContext: {runAsNonRoot: true, runAsUser: 0}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-5
spec:
  os: {name: windows}
  containers:
    - name: web
      image: example.com/web:1
      securityContext:
        runAsNonRoot: true
        windowsOptions: {runAsUserName: ContainerAdministrator} # expect: builtin/unstartable-pod invalid
