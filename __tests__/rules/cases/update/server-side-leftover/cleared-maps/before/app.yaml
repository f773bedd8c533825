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
          readinessProbe: {tcpSocket: {port: 80}}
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
          readinessProbe: {tcpSocket: {port: 80}}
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
          hostPath: {path: /data}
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
          securityContext: {runAsUser: 1}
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
      queuing: {queues: 16, handSize: 4, queueLengthLimit: 50}
