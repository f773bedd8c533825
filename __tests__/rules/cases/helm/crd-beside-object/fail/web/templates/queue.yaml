apiVersion: example.com/v1
kind: Queue # expect: helm/crd-beside-object notFound
metadata:
  name: orders
length: 10
