apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: shop.example.com
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
