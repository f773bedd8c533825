apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-a
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: { tcpSocket: { port: 0 }, successThreshold: 1 }
