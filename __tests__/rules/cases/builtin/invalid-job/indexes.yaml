apiVersion: batch/v1
kind: Job
metadata: {name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa}
spec:
  completionMode: Indexed
  completions: 10
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb} # expect: builtin/invalid-job tooLong
spec:
  completionMode: Indexed
  completions: 11
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: v1.2} # expect: builtin/invalid-job invalid
spec:
  completionMode: Indexed
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-completions}
spec: # expect: builtin/invalid-job required
  completionMode: Indexed
  parallelism: 2
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-indexed}
spec:
  backoffLimitPerIndex: 1 # expect: builtin/invalid-job forbidden
  maxFailedIndexes: 1
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: misspelt}
spec:
  completionMode: indexed # expect: builtin/invalid-job unsupported
  backoffLimitPerIndex: 1
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: no-retries}
spec: # expect: builtin/invalid-job required
  completionMode: Indexed
  maxFailedIndexes: 1
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: too-many-failures}
spec:
  completionMode: Indexed
  completions: 2
  backoffLimitPerIndex: 1
  maxFailedIndexes: 3 # expect: builtin/invalid-job invalid
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: wide}
spec:
  completionMode: Indexed
  completions: 1
  parallelism: 100001 # expect: builtin/invalid-job invalid
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: not-large}
spec:
  completionMode: Indexed
  completions: 100000
  backoffLimitPerIndex: 1
  parallelism: 100000
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: large}
spec: # expect: builtin/invalid-job required
  completionMode: Indexed
  completions: 100001
  backoffLimitPerIndex: 1
  parallelism: 10001 # expect: builtin/invalid-job invalid
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: large-failures}
spec:
  completionMode: Indexed
  completions: 100001
  backoffLimitPerIndex: 1
  parallelism: 10000
  maxFailedIndexes: 10001 # expect: builtin/invalid-job invalid
  template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
