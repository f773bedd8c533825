apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    argocd.argoproj.io/sync-wave: "1" # expect: order/before-prerequisite invalid
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:1.0
          envFrom:
            - configMapRef: {name: settings}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: other
---
apiVersion: batch/v1
kind: Job
metadata:
  name: early
  annotations:
    argocd.argoproj.io/sync-wave: "-1" # expect: order/before-prerequisite invalid
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:1.0
          envFrom:
            - configMapRef: {name: other}
