apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1.example.com}
spec: {group: example.com, version: v1, groupPriorityMinimum: 20000, versionPriority: 1001} # expect: builtin/invalid-api-service invalid
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v2.example.com}
spec: {version: v2, groupPriorityMinimum: 1, versionPriority: 1} # expect: builtin/invalid-api-service required
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v3.example.com}
spec: {group: example.com, version: v3, groupPriorityMinimum: 1, versionPriority: 1, caBundle: YQ==} # expect: builtin/invalid-api-service forbidden
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v4.example.com}
spec:
  group: example.com
  version: v4
  groupPriorityMinimum: 1
  versionPriority: 1
  service: {name: stock} # expect: builtin/invalid-api-service required
  caBundle: YQ==
  insecureSkipTLSVerify: true # expect: builtin/invalid-api-service forbidden
