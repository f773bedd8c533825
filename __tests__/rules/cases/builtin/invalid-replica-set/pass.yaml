apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      restartPolicy: Always
      containers:
        - name: shop
          image: example.com/shop:1
