apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    app: web # expect: schema/unknown-field unsupported
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: web, image: nginx}]
