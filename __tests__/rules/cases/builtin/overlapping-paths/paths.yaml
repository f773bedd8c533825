apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: web, image: web}]
  volumes:
    - name: keys
      secret:
        secretName: keys
        items:
          - {key: a, path: tls/key}
          - {key: b, path: tls/key2}
          - {key: c, path: tls/key} # expect: builtin/overlapping-paths duplicate
          - {key: d, path: tls/} # expect: builtin/overlapping-paths duplicate
    - name: all
      projected:
        sources:
          - configMap: {name: settings, items: [{key: a, path: token}]}
          - serviceAccountToken: {path: token} # expect: builtin/overlapping-paths duplicate
