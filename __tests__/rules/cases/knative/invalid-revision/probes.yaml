apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: a
spec:
  containers:
    - image: example.com/web:1
      livenessProbe: { periodSeconds: 5 } # expect: knative/invalid-revision required
      startupProbe: { httpGet: { port: web } } # expect: knative/invalid-revision invalid
      readinessProbe: { failureThreshold: 3 } # expect: knative/invalid-revision forbidden
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: b
spec:
  containers:
    - image: example.com/web:1
      livenessProbe: { httpGet: { port: http } }
      startupProbe: { httpGet: {}, tcpSocket: {} } # expect: knative/invalid-revision forbidden
      readinessProbe: { periodSeconds: 1, failureThreshold: 3 }
