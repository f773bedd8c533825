apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: shop-1
revision: 1
data:
  spec: {}
