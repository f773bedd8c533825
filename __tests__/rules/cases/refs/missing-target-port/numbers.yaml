apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {app: web}
spec:
  containers:
    - name: app
      image: nginx:1.27
      ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
---
apiVersion: v1
kind: Service
metadata:
  name: defaulted
spec:
  selector:
    app: web
  ports:
    - {port: 80} # expect: refs/missing-target-port notFound
---
apiVersion: v1
kind: Service
metadata:
  name: several
spec:
  selector:
    app: web
  ports:
    - {name: http, port: 80, targetPort: 8080}
    - {name: metrics, port: 9091} # expect: refs/missing-target-port notFound
    - {name: undeclared, port: 6060}
    - {name: quic, port: 80, targetPort: http, protocol: UDP} # expect: refs/missing-target-port notFound
---
apiVersion: v1
kind: Pod
metadata:
  name: quiet
  labels: {app: quiet}
spec:
  containers:
    - name: app
      image: nginx:1.27
---
apiVersion: v1
kind: Service
metadata:
  name: quiet
spec:
  selector:
    app: quiet
  ports:
    - {port: 80}
