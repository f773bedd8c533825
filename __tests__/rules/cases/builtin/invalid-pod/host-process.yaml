apiVersion: v1
kind: Pod
metadata: {name: one-of-three}
spec:
  hostNetwork: true
  containers:
    - {name: app, image: "app:1"}
    - {name: proxy, image: "proxy:1"}
    - name: agent
      image: agent:1
      securityContext: {windowsOptions: {hostProcess: true}} # expect: builtin/invalid-pod invalid
