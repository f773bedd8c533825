# kubernetes-version: 1.33
apiVersion: v1
kind: Pod
metadata:
  name: negative-generation
  generation: -1
spec: {containers: [{name: app, image: "app:1"}]}
