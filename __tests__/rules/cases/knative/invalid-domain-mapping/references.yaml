apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: a.example.com
  namespace: shop
spec:
  ref: # expect: knative/invalid-domain-mapping required
    kind: Service
    name: web
    group: serving.knative.dev # expect: knative/invalid-domain-mapping forbidden
    namespace: other # expect: knative/invalid-domain-mapping invalid
---
apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  generateName: web- # expect: knative/invalid-domain-mapping forbidden
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
---
apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: b.example.com
spec:
  ref: { apiVersion: v1, kind: Service, name: web, namespace: shop }
