apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: shop
spec:
  updateStrategy:
    rollingUpdate:
      maxSurge: 1 # expect: builtin/invalid-daemon-set invalid
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
