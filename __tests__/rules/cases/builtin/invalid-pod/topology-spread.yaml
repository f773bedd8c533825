apiVersion: v1
kind: Pod
metadata: {name: spread}
spec:
  containers: [{name: app, image: "app:1"}]
  topologySpreadConstraints:
    - {topologyKey: a, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, minDomains: 1}
    - {topologyKey: a, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}}
    - {topologyKey: a, maxSkew: 2, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}} # expect: builtin/invalid-pod duplicate
    - {topologyKey: b, whenUnsatisfiable: DoNotSchedule, labelSelector: {}} # expect: builtin/invalid-pod required
    - {topologyKey: c, maxSkew: 1, labelSelector: {}} # expect: builtin/invalid-pod required
    - {maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {}} # expect: builtin/invalid-pod required
    - {topologyKey: d, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, minDomains: 0} # expect: builtin/invalid-pod invalid
    - {topologyKey: e, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}, minDomains: 2} # expect: builtin/invalid-pod forbidden
    - {topologyKey: f, maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, nodeTaintsPolicy: Honour} # expect: builtin/invalid-pod unsupported
