apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop
spec:
  podManagementPolicy: Ordered # expect: builtin/invalid-stateful-set unsupported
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
