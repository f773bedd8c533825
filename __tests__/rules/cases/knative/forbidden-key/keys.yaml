apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        networking.knative.dev/visibility: cluster-local # expect: knative/forbidden-key forbidden
        networking.knative.dev/ingress-class: kourier
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  labels:
    serving.knative.dev/service: web # expect: knative/forbidden-key forbidden
  annotations:
    autoscaling.knative.dev/made-up: x # expect: knative/forbidden-key forbidden
spec:
  traffic:
    - { configurationName: web, percent: 100 }
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: other
  ownerReferences:
    - { apiVersion: serving.knative.dev/v1, kind: Service, name: web, uid: "1" }
  labels:
    serving.knative.dev/service: other # expect: knative/forbidden-key forbidden
spec:
  traffic:
    - { configurationName: web, percent: 100 }
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: web-1
  labels:
    serving.knative.dev/configuration: web # expect: knative/forbidden-key forbidden
spec:
  containers:
    - image: example.com/web:1
