apiVersion: v1
kind: ConfigMap
metadata:
  name: spare
  namespace: a
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: used
  namespace: a
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: anywhere
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: copied
  namespace: a
  annotations: {replicator.v1.mittwald.de/replicate-to: b}
data: {mode: fast}
---
apiVersion: v1
kind: Pod
metadata:
  name: one
  namespace: a
spec:
  containers:
    - name: app
      image: nginx:1.27
      envFrom:
        - configMapRef: {name: used}
---
apiVersion: v1
kind: Pod
metadata:
  name: two
  namespace: b
spec:
  containers:
    - name: app
      image: nginx:1.27
      envFrom:
        - configMapRef: {name: spare} # expect: refs/wrong-namespace notFound
        - configMapRef: {name: used}
        - configMapRef: {name: anywhere}
        - configMapRef: {name: copied}
