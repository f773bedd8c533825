apiVersion: apps/v1
kind: Deployment
metadata:
  name: frontend
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 'nginx:1.27'}]}
---
apiVersion: v1
kind: Service
metadata:
  name: frontend
spec:
  selector:
    app: ui # expect: refs/unmatched-selector notFound
  ports:
    - {port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: frontend-svc
spec:
  selector:
    app: web
    tier: edge # expect: refs/unmatched-selector notFound
  ports:
    - {port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: frontend-headless
spec:
  selector:
    app: web
    role: primary
  ports:
    - {port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: operated
spec:
  selector:
    app: database
  ports:
    - {port: 80}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: budget
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      App: web # expect: refs/unmatched-selector notFound
---
apiVersion: v1
kind: Pod
metadata:
  name: cache
  namespace: a
  labels: {app: cache-1}
spec:
  containers:
    - name: app
      image: nginx:1.27
---
apiVersion: v1
kind: Service
metadata:
  name: second
  namespace: a
spec:
  selector:
    app: cache-2
  ports:
    - {port: 80}
---
apiVersion: v1
kind: Service
metadata:
  name: away
  namespace: b
spec:
  selector: # expect: refs/unmatched-selector notFound
    app: cache-1
  ports:
    - {port: 80}
