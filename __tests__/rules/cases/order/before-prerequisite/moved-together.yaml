apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    mia-platform.eu/apply-before-kinds: ServiceAccount
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    mia-platform.eu/apply-before-kinds: ConfigMap
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:1.0
          envFrom:
            - configMapRef: {name: settings}
