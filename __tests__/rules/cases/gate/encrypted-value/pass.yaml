apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  password: ZXhhbXBsZQ==
