# kubernetes-version: 1.32
apiVersion: v1
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: 192.0.2.10
    ports:
      - port: 5432
