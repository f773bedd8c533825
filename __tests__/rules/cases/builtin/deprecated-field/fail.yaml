apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  volumes:
    - name: data
      glusterfs: {endpoints: gluster, path: data} # expect: builtin/deprecated-field unsupported
