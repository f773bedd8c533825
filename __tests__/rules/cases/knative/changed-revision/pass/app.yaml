apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-b
    spec:
      containers:
        - name: web
          image: example.com/web:2
          readinessProbe: { tcpSocket: { port: 0 }, successThreshold: 1 }
