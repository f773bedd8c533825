apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: database
addressType: IPv4
endpoints:
  - addresses: ["2001:db8::10"] # expect: builtin/invalid-endpoint-slice invalid
ports:
  - port: 5432
