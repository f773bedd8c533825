apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: batch}
spec:
  priorityLevelConfiguration: {name: workload-low}
  matchingPrecedence: 1 # expect: builtin/invalid-flow-schema invalid
  rules:
    - subjects: [{kind: User, user: {name: "*"}}] # expect: builtin/invalid-flow-schema required
    - subjects:
        - {kind: User} # expect: builtin/invalid-flow-schema required
        - {kind: User, group: {name: analysts}} # expect: builtin/invalid-flow-schema forbidden
        - {kind: ServiceAccount, serviceAccount: {namespace: batch, name: "*"}}
        - {kind: ServiceAccount, serviceAccount: {namespace: "*", name: runner}} # expect: builtin/invalid-flow-schema invalid
      resourceRules:
        - {verbs: [get], apiGroups: [""], resources: [pods]} # expect: builtin/invalid-flow-schema required
        - {verbs: [escalate], apiGroups: [""], resources: [nodes], clusterScope: true} # expect: builtin/invalid-flow-schema unsupported
      nonResourceRules:
        - {verbs: [get], nonResourceURLs: [/, /healthz/*]}
        - {verbs: [get], nonResourceURLs: [/healthz*]} # expect: builtin/invalid-flow-schema invalid
