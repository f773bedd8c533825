apiVersion: v1
kind: Service
metadata:
  name: dns
  namespace: a
spec:
  type: NodePort
  ports:
    - {name: a, port: 53, nodePort: 30053}
    - {name: b, port: 53, nodePort: 30053, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata:
  name: dns
  namespace: b
spec:
  type: NodePort
  ports:
    - {port: 53, nodePort: 30053, protocol: SCTP} # expect: refs/node-port-conflict duplicate
---
apiVersion: v1
kind: Service
metadata:
  name: edge
spec:
  type: LoadBalancer
  ports:
    - {port: 80}
  externalTrafficPolicy: Local
  healthCheckNodePort: 30053 # expect: refs/node-port-conflict duplicate
---
apiVersion: v1
kind: Service
metadata:
  name: probe
  annotations: {helm.sh/hook: test}
spec:
  type: NodePort
  ports:
    - {port: 80, nodePort: 30053}
