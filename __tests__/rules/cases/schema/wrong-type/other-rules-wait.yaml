apiVersion: v1
kind: ConfigMap
metadata:
  name: Not_A_Name
data:
  port: 8080 # expect: schema/wrong-type invalid
