apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    serving.knative.dev/service: web # expect: knative/managed-key forbidden
spec:
  template:
    metadata:
      labels:
        serving.knative.dev/revision: web-1 # expect: knative/managed-key forbidden
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  ownerReferences:
    - { apiVersion: serving.knative.dev/v1, kind: Service, name: web, uid: "1" }
  labels:
    serving.knative.dev/service: web
spec:
  traffic:
    - { configurationName: web, percent: 100 }
