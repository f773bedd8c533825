# kubernetes-version: 1.33
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: claims}
spec:
  volumeClaimTemplates:
    - {metadata: {name: Data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}} # expect: builtin/unusable-claim-template invalid
    - {metadata: {name: logs}, spec: {accessModes: [ReadWriteOnce]}} # expect: builtin/unusable-claim-template required
  selector: {matchLabels: {app: a}}
  template: {metadata: {labels: {app: a}}, spec: {containers: [{name: a, image: a}]}}
