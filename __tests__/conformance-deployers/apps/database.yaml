apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: database
  namespace: shop0000
spec:
  serviceName: database
  selector:
    matchLabels: { app: database }
  template:
    metadata:
      labels: { app: database }
    spec:
      containers:
        - name: database
          image: registry.example.com/database:16.2
          env:
            - { name: DATA, value: /data }
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: database
  namespace: shop0000
spec:
  clusterIP: None
  selector: { app: database }
  ports:
    - { name: sql, port: 5432 }
