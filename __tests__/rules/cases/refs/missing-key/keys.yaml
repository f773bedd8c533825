apiVersion: v1
kind: Secret
metadata:
  name: login
stringData: {password: hunter2}
---
apiVersion: v1
kind: Secret
metadata:
  name: filled
---
apiVersion: v1
kind: Secret
metadata:
  name: generated
  annotations: {secret-generator.v1.mittwald.de/autogenerate: token}
stringData: {password: hunter2}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  volumes:
    - name: login
      secret:
        secretName: login
        items:
          - {key: password, path: a}
          - {key: token, path: b} # expect: refs/missing-key notFound
  containers:
    - name: app
      image: nginx:1.27
      env:
        - name: V0
          valueFrom:
            secretKeyRef: {name: login, key: user} # expect: refs/missing-key notFound
        - name: V1
          valueFrom:
            secretKeyRef: {name: login, key: user, optional: true}
        - name: V2
          valueFrom:
            secretKeyRef: {name: login, key: pasword, optional: true} # expect: refs/missing-key notFound
        - name: V3
          valueFrom:
            secretKeyRef: {name: filled, key: token}
        - name: V4
          valueFrom:
            secretKeyRef: {name: generated, key: token}
        - name: V5
          valueFrom:
            secretKeyRef: {name: elsewhere, key: token}
