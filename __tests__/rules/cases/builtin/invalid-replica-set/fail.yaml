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
      restartPolicy: OnFailure # expect: builtin/invalid-replica-set unsupported
      containers:
        - name: shop
          image: example.com/shop:1
