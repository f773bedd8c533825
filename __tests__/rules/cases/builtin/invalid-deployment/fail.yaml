apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop-web # expect: builtin/invalid-deployment invalid
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
