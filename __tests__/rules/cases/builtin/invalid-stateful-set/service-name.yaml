# kubernetes-version: 1.33
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: dotted}
spec:
  serviceName: db.shop # expect: builtin/invalid-stateful-set invalid
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
