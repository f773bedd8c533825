apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      resources:
        limits:
          cpu: 100m
          memory: 100m # expect: builtin/fractional-bytes invalid
