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
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: frontend} # expect: refs/wrong-kind notFound
---
apiVersion: v1
kind: Secret
metadata:
  name: login
stringData: {password: hunter2}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data: {mode: fast}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: nginx:1.27
      envFrom:
        - configMapRef: {name: login} # expect: refs/wrong-kind notFound
        - configMapRef: {name: web}
        - secretRef: {name: web}
