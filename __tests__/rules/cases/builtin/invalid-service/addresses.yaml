apiVersion: v1
kind: Service
metadata: {name: lower-case}
spec: {clusterIP: none} # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: headless-balancer}
spec: {type: LoadBalancer, clusterIP: None, ports: [{port: 80}]} # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: list-only}
spec: {clusterIPs: [10.96.0.9], ports: [{port: 80}]} # expect: builtin/invalid-service required
---
apiVersion: v1
kind: Service
metadata: {name: list-differs}
spec: {clusterIP: 10.96.0.9, clusterIPs: [10.96.0.8], ports: [{port: 80}]} # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: after-none}
spec: {clusterIP: None, clusterIPs: [None, 10.96.0.9]} # expect: builtin/invalid-service forbidden
---
apiVersion: v1
kind: Service
metadata: {name: one-family-twice}
spec:
  ipFamilyPolicy: PreferDualStack
  clusterIP: 10.96.1.9
  clusterIPs: [10.96.1.9, 10.96.1.8] # expect: builtin/invalid-service duplicate
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: wrong-family}
spec: {clusterIP: 10.96.2.9, ipFamilies: [IPv6], ports: [{port: 80}]} # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: single-by-default}
spec: {ipFamilies: [IPv4, IPv6], ports: [{port: 80}]} # expect: builtin/invalid-service required
---
apiVersion: v1
kind: Service
metadata: {name: dual-by-default}
spec: {clusterIP: None, ipFamilies: [IPv4, IPv6]}
---
apiVersion: v1
kind: Service
metadata: {name: single}
spec: {clusterIP: None, ipFamilies: [IPv4, IPv6], ipFamilyPolicy: SingleStack} # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: loopback}
spec: {externalIPs: [127.0.0.1], ports: [{port: 80}]} # expect: builtin/invalid-service invalid
