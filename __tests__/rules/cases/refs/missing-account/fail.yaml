apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  serviceAccountName: web # expect: refs/missing-account notFound
  containers:
    - name: web
      image: example.com/web:1.4.0
