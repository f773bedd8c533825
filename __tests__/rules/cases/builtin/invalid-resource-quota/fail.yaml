apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    requests.cpu: "8"
    deployments: "10" # expect: builtin/invalid-resource-quota invalid
