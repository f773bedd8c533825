apiVersion: batch/v1
kind: Job
metadata: {name: rules}
spec:
  completionMode: Indexed
  completions: 10
  successPolicy:
    rules:
      - {succeededIndexes: "0,2-4,+9", succeededCount: 5}
      - {succeededIndexes: ""}
      - {} # expect: builtin/invalid-job required
      - {succeededCount: 11} # expect: builtin/invalid-job invalid
      - {succeededIndexes: "10"} # expect: builtin/invalid-job invalid
      - {succeededIndexes: 1-1} # expect: builtin/invalid-job invalid
      - {succeededIndexes: "0-2,2"} # expect: builtin/invalid-job invalid
      - {succeededIndexes: "1, 2"} # expect: builtin/invalid-job invalid
      - {succeededIndexes: "1,"} # expect: builtin/invalid-job invalid
      - {succeededIndexes: 0-1, succeededCount: 3} # expect: builtin/invalid-job invalid
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-rules}
spec:
  completionMode: Indexed
  successPolicy: {} # expect: builtin/invalid-job required
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-indexed}
spec:
  successPolicy: {rules: [{succeededCount: 1}]} # expect: builtin/invalid-job forbidden
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
