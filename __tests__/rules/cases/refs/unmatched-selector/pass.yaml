apiVersion: v1
kind: Pod
metadata:
  name: shop
  labels: {app: frontend}
spec:
  containers:
    - name: app
      image: nginx:1.27
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: frontend
  ports:
    - {port: 80}
