apiVersion: v1
kind: ConfigMap
metadata:
  name: web
apiVersion: v1 # expect: yaml/lost-object duplicate
kind: ConfigMap
metadata:
  name: worker
