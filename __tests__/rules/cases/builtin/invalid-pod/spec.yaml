apiVersion: v1
kind: Pod
metadata: {name: names}
spec:
  containers: [{name: app, image: "app:1"}]
  restartPolicy: never # expect: builtin/invalid-pod unsupported
  activeDeadlineSeconds: 0 # expect: builtin/invalid-pod invalid
  serviceAccountName: Web # expect: builtin/invalid-pod invalid
  runtimeClassName: "" # expect: builtin/invalid-pod invalid
  priorityClassName: high_priority # expect: builtin/invalid-pod invalid
  preemptionPolicy: "" # expect: builtin/invalid-pod unsupported
  nodeName: Node-1 # expect: builtin/invalid-pod invalid
  nodeSelector: {disk: fast ssd} # expect: builtin/invalid-pod invalid
  readinessGates: [{conditionType: not ready}] # expect: builtin/invalid-pod invalid
  ephemeralContainers: [{name: debug, image: "shell:1"}] # expect: builtin/invalid-pod forbidden
---
apiVersion: v1
kind: Pod
metadata: {name: empty}
spec:
  containers: [{name: app, image: "app:1"}]
  restartPolicy: ""
  dnsPolicy: ""
  serviceAccountName: ""
  priorityClassName: ""
  nodeName: ""
  hostname: ""
  ephemeralContainers: []
  activeDeadlineSeconds: 2147483647
---
apiVersion: v1
kind: Pod
metadata: {name: gates}
spec:
  containers: [{name: app, image: "app:1"}]
  nodeName: node-1 # expect: builtin/invalid-pod forbidden
  schedulingGates:
    - name: quota
    - name: quota # expect: builtin/invalid-pod duplicate
    - name: a/b/c # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: {name: claims}
spec:
  containers: [{name: app, image: "app:1"}]
  resourceClaims:
    - {name: gpu, resourceClaimName: gpu}
    - {name: gpu, resourceClaimName: gpu} # expect: builtin/invalid-pod duplicate
    - {name: none} # expect: builtin/invalid-pod required
    - {name: both, resourceClaimName: a, resourceClaimTemplateName: b} # expect: builtin/invalid-pod forbidden
    - {name: a.b, resourceClaimName: a.b} # expect: builtin/invalid-pod invalid
    - {name: upper, resourceClaimTemplateName: GPU} # expect: builtin/invalid-pod invalid
