apiVersion: v1 # expect: gate/not-in-target notFound
kind: ConfigMap
metadata:
  name: backup
