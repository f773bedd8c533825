apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - {name: web, image: web}
    - {name: web, image: web} # expect: builtin/invalid-pod duplicate
