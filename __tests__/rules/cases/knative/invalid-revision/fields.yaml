apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: a
spec:
  terminationGracePeriodSeconds: 5 # expect: schema/unknown-field unsupported
  securityContext: # expect: knative/needs-cluster-setting unsupported
    fsGroupChangePolicy: Always # expect: knative/invalid-revision forbidden
    madeUp: true # expect: schema/ignored-field unsupported
  initContainers: # expect: knative/needs-cluster-setting unsupported
    - image: example.com/init:1
      restartPolicy: Always # expect: knative/invalid-revision forbidden
      livenessProbe: { exec: {} } # expect: knative/invalid-revision forbidden
      volumeMounts: [{ name: keys, mountPath: /keys }] # expect: knative/invalid-revision invalid
  containers:
    - image: example.com/web:1
      lifecycle: {} # expect: schema/unknown-field unsupported
  volumes: [{ name: keys, secret: { secretName: keys } }]
