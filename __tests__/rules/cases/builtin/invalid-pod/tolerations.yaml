apiVersion: v1
kind: Pod
metadata: {name: tolerant}
spec:
  containers: [{name: app, image: "app:1"}]
  tolerations:
    - {operator: Exists}
    - {key: spot}
    - {key: spot, operator: "", value: "true", effect: ""}
    - {key: spot, effect: NoExecute, tolerationSeconds: -1}
    - {effect: NoSchedule} # expect: builtin/invalid-pod invalid
    - {key: "", value: a} # expect: builtin/invalid-pod invalid
    - {key: a b} # expect: builtin/invalid-pod invalid
    - {key: spot, value: a b} # expect: builtin/invalid-pod invalid
    - {key: spot, operator: Exists, value: "true"} # expect: builtin/invalid-pod invalid
    - {key: spot, operator: In} # expect: builtin/invalid-pod unsupported
    - {key: spot, effect: NoScheduling} # expect: builtin/invalid-pod unsupported
    - {key: spot, effect: NoSchedule, tolerationSeconds: 5} # expect: builtin/invalid-pod invalid
    - {key: spot, tolerationSeconds: 5} # expect: builtin/invalid-pod invalid
