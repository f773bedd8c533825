apiVersion: v1
kind: Pod
metadata: {name: files}
spec:
  containers: [{name: main, image: example.com/main:1}]
  volumes:
    - {name: octal, configMap: {name: a, defaultMode: 0640}}
    - {name: decimal, configMap: {name: a, defaultMode: 640}} # expect: builtin/invalid-pod invalid
    - {name: unnamed, configMap: {}} # expect: builtin/invalid-pod required
    - {name: nameless, secret: {defaultMode: 511}} # expect: builtin/invalid-pod required
    - name: items
      secret:
        secretName: a
        items:
          - {key: a, path: dir/a..b}
          - {key: a, path: dir/a..b} # expect: builtin/overlapping-paths duplicate
          - {path: a} # expect: builtin/invalid-pod required
          - {key: a} # expect: builtin/invalid-pod required
          - {key: a, path: /a} # expect: builtin/invalid-pod invalid
          - {key: a, path: ..data} # expect: builtin/invalid-pod invalid
          - {key: a, path: b, mode: 512} # expect: builtin/invalid-pod invalid
    - name: facts
      downwardAPI:
        items:
          - {path: labels, fieldRef: {fieldPath: metadata.labels}}
          - {path: nothing} # expect: builtin/invalid-pod required
          - {path: node, fieldRef: {fieldPath: spec.nodeName}} # expect: builtin/invalid-pod unsupported
          - {path: cpu, resourceFieldRef: {resource: limits.cpu}} # expect: builtin/invalid-pod required
---
apiVersion: v1
kind: PodTemplate
metadata: {name: projected}
template:
  spec:
    containers: [{name: main, image: example.com/main:1}]
    volumes:
      - name: all
        projected:
          defaultMode: -1 # expect: builtin/invalid-pod invalid
          sources:
            - secret: {name: a, items: [{key: a, path: a}]}
            - configMap: {name: a, items: [{key: a, path: a}]} # expect: builtin/invalid-pod duplicate
            - secret: {} # expect: builtin/invalid-pod required
            - {secret: {name: a}, configMap: {name: a}} # expect: builtin/invalid-pod forbidden
            - serviceAccountToken: {path: b, expirationSeconds: 600}
            - serviceAccountToken: {path: c, expirationSeconds: 599} # expect: builtin/invalid-pod invalid
            - serviceAccountToken: {path: /token} # expect: builtin/invalid-pod invalid
