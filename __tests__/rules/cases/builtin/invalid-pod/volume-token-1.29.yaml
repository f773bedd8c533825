# kubernetes-version: 1.29
apiVersion: v1
kind: PodTemplate
metadata: {name: token}
template:
  spec:
    containers: [{name: main, image: example.com/main:1}]
    volumes:
      - {name: absolute, projected: {sources: [{serviceAccountToken: {path: /token}}]}}
      - {name: pathless, projected: {sources: [{serviceAccountToken: {}}]}} # expect: builtin/invalid-pod required
