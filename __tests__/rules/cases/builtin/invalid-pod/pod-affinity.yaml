apiVersion: v1
kind: Pod
metadata:
  name: terms
  labels: {app: web}
spec:
  containers: [{name: app, image: "app:1"}]
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {labelSelector: {}} # expect: builtin/invalid-pod required
        - {labelSelector: {}, topologyKey: the zone} # expect: builtin/invalid-pod invalid
        - {labelSelector: {}, topologyKey: zone, namespaces: [a.b]} # expect: builtin/invalid-pod invalid
        - {labelSelector: {}, topologyKey: zone, namespaceSelector: {matchLabels: {a: "-"}}} # expect: builtin/invalid-pod invalid
        - {labelSelector: {}, topologyKey: zone, matchLabelKeys: [app], mismatchLabelKeys: [track]}
        - {labelSelector: {}, topologyKey: zone, matchLabelKeys: [track], mismatchLabelKeys: [track]} # expect: builtin/invalid-pod invalid
        - {labelSelector: {}, topologyKey: zone, matchLabelKeys: [app, app]} # expect: builtin/invalid-pod duplicate
        - {labelSelector: {}, topologyKey: zone, mismatchLabelKeys: ["-"]} # expect: builtin/invalid-pod invalid
        - {labelSelector: {matchLabels: {app: web}}, topologyKey: zone, matchLabelKeys: [app]} # expect: builtin/invalid-pod invalid
        # The Pod has no such label, so nothing is added to the selector.
        - {labelSelector: {matchLabels: {track: a}}, topologyKey: zone, matchLabelKeys: [track]}
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 0, podAffinityTerm: {labelSelector: {}, topologyKey: zone}} # expect: builtin/invalid-pod invalid
        - {weight: 1} # expect: builtin/invalid-pod required
