# kubernetes-version: 1.32
apiVersion: v1
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: db.example.com # expect: builtin/invalid-endpoints invalid
    ports:
      - port: 5432
