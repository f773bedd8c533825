apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      image: example.com/web:1
      ports:
        - {name: fifteen-letters, containerPort: 80}
        - {name: sixteen-letters0, containerPort: 81} # expect: builtin/invalid-pod invalid
      resources:
        requests: {cpu: 0.5}
        limits:
          cpu: 1Ki # expect: builtin/implausible-amount invalid
          ephemeral-storge: 1Gi # expect: builtin/invalid-pod invalid
