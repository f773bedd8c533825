apiVersion: v1
kind: Service
metadata: {name: no-ports}
spec: {selector: {app: web}} # expect: builtin/invalid-service required
---
apiVersion: v1
kind: Service
metadata: {name: headless}
spec: {clusterIP: None}
---
apiVersion: v1
kind: Service
metadata: {name: each-port}
spec:
  ports:
    - {name: highest, port: 65535, targetPort: 0}
    - {name: too-high, port: 65536} # expect: builtin/invalid-service invalid
    - {name: no-number} # expect: builtin/invalid-service required
    - {name: Capital, port: 1} # expect: builtin/invalid-service invalid
    - {name: highest, port: 2} # expect: builtin/invalid-service duplicate
    - {name: quoted, port: 3, targetPort: "3"} # expect: builtin/invalid-service invalid
    - {name: a-name-that-is-long, port: 4, targetPort: a-name-that-is-long} # expect: builtin/invalid-service invalid
    - {name: lower, port: 5, protocol: tcp} # expect: builtin/invalid-service unsupported
    - {name: spaced, port: 6, appProtocol: web socket} # expect: builtin/invalid-service invalid
    - {name: again, port: 65535} # expect: builtin/invalid-service duplicate
    - {name: other-protocol, port: 65535, protocol: UDP}
---
apiVersion: v1
kind: Service
metadata: {name: node-ports}
spec:
  type: NodePort
  ports:
    - {name: dns-tcp, port: 53, nodePort: 30053}
    - {name: dns-udp, port: 53, protocol: UDP, nodePort: 30053}
    - {name: same-protocol, port: 54, nodePort: 30053} # expect: builtin/invalid-service duplicate
    - {name: no-port, port: 55, nodePort: 65536} # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: shared-node-port}
spec:
  type: NodePort
  ports:
    - {name: first, port: 1, nodePort: 30001}
    - {name: second, port: 2, protocol: UDP, nodePort: 30001} # expect: builtin/invalid-service duplicate
---
apiVersion: v1
kind: Service
metadata: {name: health-on-node-port}
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  healthCheckNodePort: 30002 # expect: builtin/invalid-service duplicate
  ports: [{port: 80, nodePort: 30002}]
---
apiVersion: v1
kind: Service
metadata: {name: health-without-local}
spec: {type: LoadBalancer, healthCheckNodePort: 30003, ports: [{port: 80}]} # expect: builtin/invalid-service forbidden
---
apiVersion: v1
kind: Service
metadata: {name: kubelet-port}
spec: {type: LoadBalancer, ports: [{port: 10250}]}
