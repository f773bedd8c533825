apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
  traffic: # expect: knative/invalid-traffic invalid
    - { revisionName: web-00001, percent: 80 }
    - { latestRevision: true, percent: 10 }
