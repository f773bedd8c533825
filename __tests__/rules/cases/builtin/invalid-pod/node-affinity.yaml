apiVersion: v1
kind: Pod
metadata: {name: terms}
spec:
  containers: [{name: app, image: "app:1"}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - {} # expect: builtin/unschedulable-pod invalid
          - matchExpressions:
              - {key: cores, operator: Gt, values: ["4"]}
              - {key: cores, operator: Lt, values: ["4", "8"]} # expect: builtin/invalid-pod invalid
              - {key: zone, operator: In} # expect: builtin/invalid-pod required
              - {key: zone, operator: Exists, values: [a]} # expect: builtin/invalid-pod forbidden
              - {key: zone, operator: Equals, values: [a]} # expect: builtin/invalid-pod unsupported
              - {key: zone, operator: In, values: [-a]} # expect: builtin/invalid-pod invalid
              - {key: the zone, operator: Exists} # expect: builtin/invalid-pod invalid
            matchFields:
              - {key: metadata.name, operator: In, values: [a, b]} # expect: builtin/invalid-pod invalid
              - {key: metadata.name, operator: In, values: [A]} # expect: builtin/invalid-pod invalid
              - {key: metadata.name, operator: Exists} # expect: builtin/invalid-pod unsupported
              - {key: metadata.uid, operator: In, values: [A]} # expect: builtin/invalid-pod unsupported
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 100}
        - {weight: 101} # expect: builtin/invalid-pod invalid
        - {preference: {}} # expect: builtin/invalid-pod required
---
apiVersion: v1
kind: Pod
metadata: {name: no-terms}
spec:
  containers: [{name: app, image: "app:1"}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: {} # expect: builtin/invalid-pod required
