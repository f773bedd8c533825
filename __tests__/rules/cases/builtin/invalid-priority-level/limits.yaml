apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: not-exempt}
spec: {type: Exempt} # expect: builtin/invalid-priority-level invalid
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: exempt}
spec: {type: Exempt, exempt: {nominalConcurrencyShares: 10, lendablePercent: 50}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: catch-all}
spec: {type: Limited, limited: {nominalConcurrencyShares: 5, limitResponse: {type: Reject}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: no-limits}
spec: {type: Limited} # expect: builtin/invalid-priority-level required
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: no-shares}
spec: {type: Limited, limited: {nominalConcurrencyShares: 0, limitResponse: {type: Reject}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: lends-too-much}
spec: {type: Limited, limited: {lendablePercent: 101, limitResponse: {type: Reject}}} # expect: builtin/invalid-priority-level invalid
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: rejects-and-queues}
spec: {type: Limited, limited: {limitResponse: {type: Reject, queuing: {}}}} # expect: builtin/invalid-priority-level forbidden
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: fewer-than-the-default-hand}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 7}}}} # expect: builtin/invalid-priority-level invalid
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: largest-hand}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 64, handSize: 10}}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: too-large-a-hand}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 64, handSize: 11}}}} # expect: builtin/invalid-priority-level invalid
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: annotated, annotations: {flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares: ""}} # expect: builtin/invalid-priority-level forbidden
spec: {type: Limited, limited: {limitResponse: {type: Reject}}}
