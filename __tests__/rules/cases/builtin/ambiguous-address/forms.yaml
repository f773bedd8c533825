apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  type: LoadBalancer
  ports: [{port: 80}]
  clusterIP: 10.096.0.50 # expect: builtin/ambiguous-address invalid
  loadBalancerIP: lb.example.com # expect: builtin/ambiguous-address invalid
  externalIPs:
    - 2001:db8::1
    - 2001:DB8::2 # expect: builtin/ambiguous-address invalid
    - ::ffff:192.0.2.1 # expect: builtin/ambiguous-address invalid
  loadBalancerSourceRanges:
    - 0.0.0.0/0
    - 192.0.2.1/32
    - 010.0.0.0/8 # expect: builtin/ambiguous-address invalid
    - 2001:db8:0::/64 # expect: builtin/ambiguous-address invalid
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: web, image: web}]
  dnsConfig: {nameservers: [192.0.2.01]} # expect: builtin/ambiguous-address invalid
  hostAliases: [{ip: 192.0.2.01, hostnames: [db]}] # expect: builtin/ambiguous-address invalid
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web}
addressType: IPv4
endpoints: [{addresses: [192.0.2.01]}] # expect: builtin/ambiguous-address invalid
---
apiVersion: v1
kind: Node
metadata: {name: web}
spec: {podCIDR: 10.0.0.1/24} # expect: builtin/ambiguous-address invalid
