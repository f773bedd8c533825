apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: v1 # expect: knative/invalid-name invalid
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: api
spec:
  template:
    metadata:
      name: api-V1 # expect: knative/invalid-name invalid
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  generateName: web-
spec:
  template:
    metadata:
      name: web-v1 # expect: knative/invalid-name forbidden
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: shop
spec:
  template:
    metadata:
      generateName: 1st- # expect: knative/invalid-name invalid
    spec:
      containers:
        - image: example.com/web:1
---
apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: 1web # expect: knative/invalid-name invalid
spec:
  traffic:
    - { configurationName: web, percent: 100 }
---
apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: cart
spec:
  template:
    metadata:
      name: cart-v1
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: { tcpSocket: {}, successThreshold: 1 }
