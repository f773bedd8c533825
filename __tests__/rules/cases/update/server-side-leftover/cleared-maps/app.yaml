apiVersion: apps/v1
kind: Deployment
metadata:
  name: probe
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: null # expect: update/server-side-leftover invalid
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: probe-removed
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: volume
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1
      volumes:
        - name: data
          hostPath: null # expect: update/server-side-leftover invalid
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: no-defaults
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1
          securityContext: null
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata:
  name: batch
spec:
  type: Limited
  limited:
    limitResponse:
      type: Queue
      queuing: {} # expect: update/server-side-leftover invalid
