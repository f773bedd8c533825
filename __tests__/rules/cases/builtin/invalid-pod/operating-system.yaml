apiVersion: v1
kind: Pod
metadata: {name: unknown}
spec:
  containers: [{name: app, image: "app:1"}]
  os: {name: Linux} # expect: builtin/invalid-pod unsupported
---
apiVersion: v1
kind: Pod
metadata: {name: linux}
spec:
  os: {name: linux}
  securityContext: {windowsOptions: {}} # expect: builtin/invalid-pod forbidden
  containers: [{name: app, image: "app:1", securityContext: {windowsOptions: {runAsUserName: app}}}] # expect: builtin/invalid-pod forbidden
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostPID: false
  hostIPC: true # expect: builtin/invalid-pod forbidden
  shareProcessNamespace: false # expect: builtin/invalid-pod forbidden
  securityContext:
    runAsNonRoot: true
    sysctls: []
    fsGroup: 0 # expect: builtin/invalid-pod forbidden
  containers:
    - name: app
      image: app:1
      securityContext:
        privileged: false # expect: builtin/invalid-pod forbidden
        capabilities: {} # expect: builtin/invalid-pod forbidden
---
apiVersion: v1
kind: Pod
metadata: {name: no-network}
spec:
  containers: [{name: app, image: "app:1"}]
  securityContext: {windowsOptions: {hostProcess: true}}
  hostNetwork: false # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: {name: opted-out}
spec:
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: true}}
  containers: [{name: app, image: "app:1", securityContext: {windowsOptions: {hostProcess: false}}}] # expect: builtin/invalid-pod invalid
---
apiVersion: v1
kind: Pod
metadata: {name: mixed}
spec:
  hostNetwork: true
  containers:
    - {name: app, image: "app:1", securityContext: {windowsOptions: {hostProcess: true}}}
    - {name: logs, image: "logs:1"} # expect: builtin/invalid-pod invalid
