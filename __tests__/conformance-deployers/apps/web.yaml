apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop0000
  labels: { app: web }
spec:
  replicas: 2
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - name: web
          image: registry.example.com/web:1.4.0
          args: [serve, --quiet]
          env:
            - { name: MODE, value: live }
            - { name: REGION, value: north }
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /ready, port: 8080 }
          resources:
            requests: { cpu: 100m }
            limits: { memory: 128Mi }
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
      volumes:
        - { name: scratch, emptyDir: {} }
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop0000
spec:
  selector: { app: web }
  ports:
    - { name: http, port: 80, targetPort: 8080 }
