apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: database
addressType: IPv4
endpoints:
  - addresses: [192.0.2.10]
ports:
  - port: 5432
