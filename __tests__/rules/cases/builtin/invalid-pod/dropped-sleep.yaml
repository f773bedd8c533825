# kubernetes-version: 1.29
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: nginx
      lifecycle:
        preStop: # expect: builtin/invalid-pod required
          sleep: {seconds: 5}
