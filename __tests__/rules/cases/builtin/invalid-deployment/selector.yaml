apiVersion: apps/v1
kind: Deployment
metadata: {name: no-selector}
spec: # expect: builtin/invalid-deployment required
  replicas: 1
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: empty}
spec:
  selector: {matchLabels: {}} # expect: builtin/invalid-deployment required
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: two-missing}
spec:
  selector: {matchLabels: {app: a, tier: b, zone: c}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}} # expect: builtin/invalid-deployment required
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: bad-value}
spec:
  selector: {matchLabels: {app: a b}} # expect: builtin/invalid-deployment invalid
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: bad-key}
spec:
  selector: {matchLabels: {a b: a}} # expect: builtin/invalid-deployment invalid
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: bad-operator}
spec:
  selector: {matchExpressions: [{key: app, operator: in, values: [a]}]} # expect: builtin/invalid-deployment unsupported
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: ruled-out}
spec:
  selector: {matchExpressions: [{key: app, operator: NotIn, values: [a]}]}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}} # expect: builtin/invalid-deployment invalid
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: not-there}
spec:
  selector: {matchExpressions: [{key: constructor, operator: Exists}]}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}} # expect: builtin/invalid-deployment required
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: met}
spec:
  selector: {matchExpressions: [{key: app, operator: In, values: [a]}, {key: tier, operator: DoesNotExist}]}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
