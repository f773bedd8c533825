apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
  namespace: shop0000
spec:
  selector:
    matchLabels: { app: agent }
  template:
    metadata:
      labels: { app: agent }
    spec:
      nodeSelector: { kubernetes.io/os: linux }
      tolerations:
        - { key: dedicated, operator: Exists }
      containers:
        - name: agent
          image: registry.example.com/agent:3.1.0
          ports:
            - { containerPort: 9100 }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: agent
  namespace: shop0000
spec:
  podSelector:
    matchLabels: { app: agent }
  ingress:
    - ports:
        - { port: 9100 }
