apiVersion: example.com/v1
kind: Queue
metadata:
  name: orders
length: 10
retries: 3 # expect: helm/crds-not-upgraded unsupported
