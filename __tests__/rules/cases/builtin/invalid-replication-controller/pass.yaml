apiVersion: v1
kind: ReplicationController
metadata:
  name: shop
spec:
  selector:
    app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
