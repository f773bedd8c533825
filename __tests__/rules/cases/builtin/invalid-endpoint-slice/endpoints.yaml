apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: six}
addressType: IPv6
endpoints:
  - addresses: [] # expect: builtin/invalid-endpoint-slice required
  - addresses: ["2001:DB8::1"] # expect: builtin/invalid-endpoint-slice invalid
  - addresses: ["ff12::1"] # expect: builtin/invalid-endpoint-slice invalid
  - addresses: ["2001:db8::1"]
    hints: {forZones: [{name: north}, {name: north}]} # expect: builtin/invalid-endpoint-slice duplicate
ports:
  - {port: 80}
  - {port: 81} # expect: builtin/invalid-endpoint-slice duplicate
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: untyped}
addressType: IP # expect: builtin/invalid-endpoint-slice unsupported
endpoints: [{addresses: [192.0.2.1]}]
