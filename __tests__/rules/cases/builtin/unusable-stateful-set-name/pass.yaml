apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: checkout-postgresql-read
spec:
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
