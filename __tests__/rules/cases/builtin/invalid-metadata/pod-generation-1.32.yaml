# kubernetes-version: 1.32
apiVersion: v1
kind: Pod
metadata:
  name: negative-generation
  generation: -1 # expect: builtin/invalid-metadata invalid
spec: {containers: [{name: app, image: "app:1"}]}
