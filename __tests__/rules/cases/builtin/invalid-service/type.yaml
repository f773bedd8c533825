apiVersion: v1
kind: Service
metadata: {name: misspelt}
spec:
  type: Nodeport # expect: builtin/invalid-service unsupported
  externalTrafficPolicy: Local
  ports: [{port: 80, nodePort: 30080}]
---
apiVersion: v1
kind: Service
metadata: {name: one-misfit}
spec:
  ports: [{port: 80, nodePort: 30080}] # expect: builtin/invalid-service forbidden
---
apiVersion: v1
kind: Service
metadata: {name: several-misfits}
spec:
  type: NodePort # expect: builtin/invalid-service invalid
  loadBalancerClass: example.com/balancer
  allocateLoadBalancerNodePorts: false
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: forgotten}
spec: # expect: builtin/invalid-service required
  externalTrafficPolicy: Local
  ports: [{port: 80, nodePort: 30080}]
---
apiVersion: v1
kind: Service
metadata: {name: external-ips}
spec: {externalIPs: [192.0.2.1], externalTrafficPolicy: Local, ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: no-external-name}
spec: {type: ExternalName} # expect: builtin/invalid-service required
---
apiVersion: v1
kind: Service
metadata: {name: url}
spec: {type: ExternalName, externalName: "https://example.com"} # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: rooted}
spec: {type: ExternalName, externalName: example.com.}
---
apiVersion: v1
kind: Service
metadata: {name: external-with-address}
spec: {type: ExternalName, externalName: example.com, clusterIP: None} # expect: builtin/invalid-service forbidden
---
apiVersion: v1
kind: Service
metadata: {name: source-ranges}
spec:
  type: LoadBalancer
  ports: [{port: 80}]
  loadBalancerSourceRanges:
    - " 192.0.2.0/24"
    - 192.0.2.1 # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: annotated, annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "192.0.2.0/24,"}} # expect: builtin/invalid-service invalid
spec: {type: LoadBalancer, ports: [{port: 80}]}
