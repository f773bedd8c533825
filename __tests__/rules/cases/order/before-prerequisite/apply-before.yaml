apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    mia-platform.eu/apply-before-kinds: Secret # expect: order/before-prerequisite invalid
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
apiVersion: batch/v1
kind: Job
metadata:
  name: fine
  annotations:
    mia-platform.eu/apply-before-kinds: Deployment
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
kind: Namespace
metadata:
  name: shop
  annotations:
    mia-platform.eu/apply-before-kinds: Job # expect: order/before-prerequisite invalid
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: a
  namespace: shop
