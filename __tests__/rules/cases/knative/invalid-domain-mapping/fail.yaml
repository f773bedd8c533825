apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: shop # expect: knative/invalid-domain-mapping invalid
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
