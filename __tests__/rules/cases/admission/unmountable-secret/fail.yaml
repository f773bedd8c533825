# kubernetes-version: 1.31
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  annotations:
    kubernetes.io/enforce-mountable-secrets: "true"
secrets:
  - name: web-token
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: web
      containers:
        - name: web
          image: example.com/web:1.4.0
          envFrom:
            - secretRef:
                name: database # expect: admission/unmountable-secret forbidden
                optional: true
