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
        - name: user-container
          image: example.com/web:1
          readinessProbe: { tcpSocket: { port: 0 }, successThreshold: 1 }
          resources: { limits: { cpu: "1" } }
      timeoutSeconds: 300
