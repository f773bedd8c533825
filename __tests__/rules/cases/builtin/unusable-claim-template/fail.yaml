apiVersion: apps/v1
kind: StatefulSet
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
      containers:
        - name: shop
          image: example.com/shop:1
  volumeClaimTemplates:
    - metadata:
        name: data
        labels:
          backup: every night # expect: builtin/unusable-claim-template invalid
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
