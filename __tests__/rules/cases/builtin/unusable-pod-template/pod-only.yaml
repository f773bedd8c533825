apiVersion: apps/v1
kind: Deployment
metadata: {name: image}
spec:
  selector: {matchLabels: {app: image}}
  template:
    metadata: {labels: {app: image}}
    spec:
      containers: [{name: app, image: "app:1 "}] # expect: builtin/unusable-pod-template invalid
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gated}
spec:
  selector: {matchLabels: {app: gated}}
  template:
    metadata: {labels: {app: gated}}
    spec:
      containers: [{name: app, image: "app:1"}]
      nodeName: node-1 # expect: builtin/unusable-pod-template forbidden
      schedulingGates: [{name: quota}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: finalized}
spec:
  selector: {matchLabels: {app: finalized}}
  template:
    metadata:
      labels: {app: finalized}
      finalizers: [cleanup] # expect: builtin/unusable-pod-template invalid
    spec:
      containers: [{name: app, image: "app:1"}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: spread}
spec:
  selector: {matchLabels: {app: spread}}
  template:
    metadata: {labels: {app: spread}}
    spec:
      containers: [{name: app, image: "app:1"}]
      topologySpreadConstraints:
        - topologyKey: zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {app: spread}}
          matchLabelKeys: [app] # expect: builtin/unusable-pod-template invalid
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: refused}
spec:
  selector: {matchLabels: {app: refused}}
  template:
    metadata: {labels: {app: refused}}
    spec:
      containers: [{name: app, image: "app:1 "}]
      hostname: A # expect: builtin/invalid-pod invalid
