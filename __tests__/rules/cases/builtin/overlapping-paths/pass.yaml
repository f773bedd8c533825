apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  volumes:
    - name: settings
      configMap:
        name: settings
        items:
          - {key: main, path: conf/main}
          - {key: extra, path: conf/extra}
