apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - port: ${PORT} # expect: gate/unresolved-placeholder notFound
