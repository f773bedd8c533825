apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: exempt}
spec:
  priorityLevelConfiguration: {name: workload-low} # expect: builtin/invalid-flow-schema invalid
  matchingPrecedence: 1
  rules:
    - subjects: [{kind: Group, group: {name: "system:masters"}}]
      resourceRules: [{verbs: ["*"], apiGroups: ["*"], resources: ["*"], namespaces: ["*"], clusterScope: true}]
      nonResourceRules: [{verbs: ["*"], nonResourceURLs: ["*"]}]
