apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-v1 # expect: knative/refused-second-apply invalid
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: { tcpSocket: {}, successThreshold: 1, periodSeconds: 5 }
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: api
spec:
  template:
    metadata:
      name: api-v1 # expect: knative/refused-second-apply invalid
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: { tcpSocket: {}, successThreshold: 1 }
          volumeMounts: [{ name: keys, mountPath: /keys }]
      volumes: [{ name: keys, secret: { secretName: keys } }]
