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
        app: store # expect: builtin/invalid-replication-controller invalid
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
