apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: batch-v1 }
spec:
  priorityLevelConfiguration: { name: batch }
  matchingPrecedence: 800
  distinguisherMethod: { type: ByNamespace }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { namespace: batch, name: runner } }
        - { kind: Group, group: { name: analysts } }
      resourceRules:
        - {
            verbs: [get, list, watch],
            apiGroups: ["", batch],
            resources: [pods, jobs/status],
            namespaces: [batch, shop],
          }
        - { verbs: ["*"], apiGroups: ["*"], resources: ["*"], clusterScope: true }
    - subjects: [{ kind: User, user: { name: "*" } }]
      nonResourceRules:
        - { verbs: [get], nonResourceURLs: [/healthz, /metrics/*] }
        - { verbs: [create, update, patch, delete, deletecollection, proxy], nonResourceURLs: ["*"] }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: FlowSchema
metadata: { name: people }
spec:
  priorityLevelConfiguration: { name: batch }
  distinguisherMethod: { type: ByUser }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: batch }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 20
    lendablePercent: 40
    borrowingLimitPercent: 150
    limitResponse: { type: Queue, queuing: { queues: 32, handSize: 4, queueLengthLimit: 80 } }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: patient }
spec: { type: Limited, limited: { limitResponse: { type: Queue, queuing: {} } } }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: PriorityLevelConfiguration
metadata: { name: impatient }
spec: { type: Limited, limited: { nominalConcurrencyShares: 3, limitResponse: { type: Reject } } }
