apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - {name: c0, image: 'auto'}
    - {name: c1, image: 'web:V1_a.b-c'}
    - {name: c2, image: 'localhost:5000/web'}
    - {name: c3, image: 'Registry/web'}
    - {name: c4, image: 'my_registry.local/web'}
    - {name: c5, image: '[::1]:5000/a/b'}
    - {name: c6, image: 'a__b/c--d.e'}
    - {name: c7, image: 'web:1@sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'}
