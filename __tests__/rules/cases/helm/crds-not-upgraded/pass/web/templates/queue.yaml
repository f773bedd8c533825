apiVersion: example.com/v1
kind: Queue
metadata:
  name: orders
length: 10
