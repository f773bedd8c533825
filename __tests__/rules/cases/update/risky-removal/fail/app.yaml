apiVersion: v1 # expect: update/risky-removal notFound
kind: Namespace
metadata:
  name: store
