# kubernetes-version: 1.99
apiVersion: v1 # expect: schema/unverified-release unsupported
kind: Pod
metadata:
  name: web
spec:
  workloadRef: {name: web} # expect: schema/unknown-field unsupported
  containers:
    - name: web
      image: nginx
      env:
        - name: TOKEN
          valueFrom:
            vaultRef: {name: token} # expect: schema/unverified-field unsupported
    - name: log # expect: builtin/invalid-pod required
      imgae: busybox # expect: schema/unverified-field unsupported
