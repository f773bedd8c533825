apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: nginx:1.27
      imagePullPolcy: Always # expect: schema/unknown-field unsupported
      resources:
      limits: # expect: schema/unknown-field unsupported
        memory: 128Mi
