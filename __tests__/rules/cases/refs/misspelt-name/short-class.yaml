apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: batch-low }
value: 10
---
apiVersion: v1
kind: Pod
metadata: { name: report }
spec:
  priorityClassName: batch-lo # expect: refs/misspelt-name notFound
  containers: [{ name: report, image: 'example.com/report:1.4.0' }]
