apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: checkout-production-europe-west-postgresql-read-replicas # expect: builtin/unusable-stateful-set-name tooLong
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
