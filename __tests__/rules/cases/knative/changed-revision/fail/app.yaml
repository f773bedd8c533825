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
          image: example.com/web:2 # expect: knative/changed-revision invalid
          readinessProbe: { tcpSocket: { port: 0 }, successThreshold: 1 }
