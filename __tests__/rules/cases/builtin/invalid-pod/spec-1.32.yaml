# kubernetes-version: 1.32
apiVersion: v1
kind: Pod
metadata: {name: searches}
spec:
  containers: [{name: app, image: "app:1"}]
  dnsConfig:
    searches:
      - example.com.
      - . # expect: builtin/invalid-pod invalid
      - a_b.example.com # expect: builtin/invalid-pod invalid
