apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: null # expect: update/nulled-field invalid
