apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostnameOverride: shop # expect: schema/disabled-field unsupported
  containers:
    - name: web
      image: example.com/web:1
