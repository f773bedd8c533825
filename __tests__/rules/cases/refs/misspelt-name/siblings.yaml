apiVersion: v1
kind: ConfigMap
metadata:
  name: web-1
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: app-dev
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: zone-a
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: other
data: {mode: fast}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: defaults
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  serviceAccountName: default
  containers:
    - name: app
      image: nginx:1.27
      envFrom:
        - configMapRef: {name: web-2}
        - configMapRef: {name: app-prod}
        - configMapRef: {name: zone-b}
        - configMapRef: {name: setings}
        - configMapRef: {name: elsewhere}
