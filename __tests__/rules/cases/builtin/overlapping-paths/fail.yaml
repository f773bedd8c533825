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
          - {key: main, path: conf}
          - {key: extra, path: conf/extra} # expect: builtin/overlapping-paths duplicate
