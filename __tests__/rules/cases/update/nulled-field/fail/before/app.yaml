apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 10
