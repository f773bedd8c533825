apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1.stock.example.com
spec:
  group: stock.example.com
  version: v1
  groupPriorityMinimum: 1000
  versionPriority: 10
  service: {namespace: shop, name: stock}
