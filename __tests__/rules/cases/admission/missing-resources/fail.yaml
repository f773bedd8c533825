apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    limits.memory: 4Gi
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
      containers:
        - name: web
          image: example.com/web:1.4.0
          resources: # expect: admission/missing-resources required
            requests:
              memory: 1Gi
