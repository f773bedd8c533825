# kubernetes-version: 1.32
apiVersion: v1
kind: Service
metadata: {name: kubelet-port}
spec: {type: LoadBalancer, ports: [{port: 10250}]} # expect: builtin/invalid-service invalid
---
apiVersion: v1
kind: Service
metadata: {name: same-node}
spec: {trafficDistribution: PreferSameNode, ports: [{port: 80}]} # expect: builtin/invalid-service unsupported
