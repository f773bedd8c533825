apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high} # expect: webhook/backend-not-ready forbidden
value: 1000
