apiVersion: batch/v1
kind: Job
metadata: {name: rules}
spec:
  podFailurePolicy:
    rules:
      - {action: Count, onExitCodes: {operator: NotIn, values: [-1, 0, 300], containerName: a}}
      - {action: Count, onExitCodes: {operator: In, values: [0]}} # expect: builtin/invalid-job invalid
      - {action: Count, onExitCodes: {operator: In, values: [2, 1]}} # expect: builtin/invalid-job invalid
      - {action: Count, onExitCodes: {operator: In, values: [1, 1]}} # expect: builtin/invalid-job duplicate
      - {action: Count, onExitCodes: {operator: In}} # expect: builtin/invalid-job required
      - {action: Count, onExitCodes: {operator: In, values: [1], containerName: b}} # expect: builtin/invalid-job notFound
      - {action: Count, onPodConditions: []} # expect: builtin/invalid-job required
      - {action: FailIndex, onPodConditions: [{type: A}]} # expect: builtin/invalid-job invalid
      - {action: Count, onPodConditions: [{type: A, status: Maybe}]} # expect: builtin/invalid-job unsupported
      - {action: Count, onExitCodes: {operator: In, values: [1]}, onPodConditions: [{type: A}]} # expect: builtin/invalid-job forbidden
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: conflicts}
spec:
  podFailurePolicy: {}
  podReplacementPolicy: TerminatingOrFailed # expect: builtin/invalid-job invalid
  template: {spec: {restartPolicy: OnFailure, containers: [{name: a, image: a}]}} # expect: builtin/invalid-job invalid
