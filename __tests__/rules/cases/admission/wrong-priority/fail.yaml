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
      priorityClassName: system-critical # expect: admission/wrong-priority forbidden
      containers:
        - name: web
          image: example.com/web:1.4.0
