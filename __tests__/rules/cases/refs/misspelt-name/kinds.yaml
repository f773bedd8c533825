apiVersion: apps/v1
kind: Deployment
metadata:
  name: frontend
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: 'nginx:1.27'}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: web
spec:
  maxReplicas: 3
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: front-end} # expect: refs/misspelt-name notFound
---
apiVersion: v1
kind: Service
metadata:
  name: orders
spec:
  ports:
    - {port: 80}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: order, port: {number: 80}} # expect: refs/misspelt-name notFound
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: runner
  namespace: shop
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: read
roleRef: {kind: Role, name: raeder} # expect: refs/misspelt-name notFound
subjects:
  - {kind: ServiceAccount, name: runer, namespace: shop} # expect: refs/misspelt-name notFound
---
apiVersion: v1
kind: Secret
metadata:
  name: database
stringData: {password: hunter2}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  serviceAccountName: runners # expect: refs/misspelt-name notFound
  containers:
    - name: app
      image: nginx:1.27
      env:
        - name: V0
          valueFrom:
            secretKeyRef: {name: databse, key: a} # expect: refs/misspelt-name notFound
        - name: V1
          valueFrom:
            secretKeyRef: {name: databse, key: b}
