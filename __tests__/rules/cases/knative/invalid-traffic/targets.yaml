apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
  traffic:
    - { percent: 101 } # expect: knative/invalid-traffic invalid
    - { tag: blue }
    - { tag: blue } # expect: knative/invalid-traffic duplicate
    - { tag: Green } # expect: knative/invalid-traffic invalid
    - { url: "https://example.com" } # expect: knative/invalid-traffic forbidden
    - { latestRevision: false } # expect: knative/invalid-traffic invalid
    - { latestRevision: true, revisionName: web-1 } # expect: knative/invalid-traffic invalid
    - { configurationName: web } # expect: knative/invalid-traffic forbidden
    - { revisionName: "web 1" } # expect: knative/invalid-traffic invalid
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: a
spec:
  traffic: [] # expect: knative/invalid-traffic required
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: b
spec:
  traffic:
    - { percent: 100 } # expect: knative/invalid-traffic required
    - { revisionName: a, configurationName: b } # expect: knative/invalid-traffic forbidden
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: lone
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
  traffic: [{ latestRevision: true }] # expect: knative/invalid-traffic invalid
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: none
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
  traffic: []
