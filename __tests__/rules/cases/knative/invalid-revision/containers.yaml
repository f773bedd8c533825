apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: a
spec:
  timeoutSeconds: -1 # expect: knative/invalid-revision invalid
  idleTimeoutSeconds: -1
  automountServiceAccountToken: true # expect: knative/invalid-revision forbidden
  containers:
    - name: queue-proxy # expect: knative/invalid-revision forbidden
      image: example.com/Web # expect: knative/invalid-revision invalid
      ports:
        - containerPort: 8012 # expect: knative/invalid-revision forbidden
          protocol: UDP # expect: knative/invalid-revision unsupported
        - containerPort: 8081 # expect: knative/invalid-revision forbidden
      env:
        - name: PORT # expect: knative/invalid-revision forbidden
        - name: MODE
        - name: MODE # expect: knative/invalid-revision duplicate
      envFrom: [{ prefix: A }] # expect: knative/invalid-revision required
      securityContext:
        privileged: true # expect: knative/invalid-revision forbidden
        runAsUser: -1 # expect: knative/invalid-revision invalid
    - name: proxy
      image: example.com/proxy@sha256:abc # expect: knative/invalid-revision invalid
      env:
        - name: PORT
        - name: K_SERVICE # expect: knative/invalid-revision forbidden
    - name: proxy # expect: knative/invalid-revision duplicate
      image: localhost:5000/proxy:V1
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: b
spec:
  containers: # expect: knative/invalid-revision required
    - image: web
    - image: example.com:port/web # expect: knative/invalid-revision invalid
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: c
spec:
  containers: [] # expect: knative/invalid-revision required
