apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-v1
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: { tcpSocket: {}, successThreshold: 1 }
