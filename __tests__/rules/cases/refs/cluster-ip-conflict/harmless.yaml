apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: None
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  clusterIP: None
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: a
spec:
  clusterIP: ""
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: b
spec:
  clusterIP: ""
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: same
spec:
  clusterIP: 10.96.0.50
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: same
spec:
  clusterIP: 10.96.0.50
  ports: [{port: 80}]
