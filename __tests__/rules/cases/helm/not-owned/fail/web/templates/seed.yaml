apiVersion: v1
kind: ConfigMap
metadata:
  name: seed # expect: helm/not-owned forbidden
