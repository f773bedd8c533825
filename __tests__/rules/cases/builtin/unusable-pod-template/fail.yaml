apiVersion: apps/v1
kind: DaemonSet
metadata: {name: proxy}
spec:
  selector: {matchLabels: {app: proxy}}
  template:
    metadata: {labels: {app: proxy}}
    spec:
      hostNetwork: true
      containers:
        - name: proxy
          image: example.com/proxy:2
          ports: [{containerPort: 9090}]
        - name: metrics
          image: example.com/metrics:1
          ports: [{containerPort: 9090}] # expect: builtin/unusable-pod-template duplicate
