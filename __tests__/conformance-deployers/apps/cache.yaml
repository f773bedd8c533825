apiVersion: platform.example.com/v1
kind: Cache
metadata:
  name: sessions
  namespace: shop0000
  labels: { app: sessions }
spec:
  engine: redis
  replicas: 2
  version: "7.2"
  note: for the web shop
  zone: north
  flags: [lazy]
  settings: { policy: lru }
  backup: { schedule: daily, keep: 3 }
  users:
    - { name: web, admin: false }
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: sessions
  namespace: shop0000
data: { host: sessions }
