apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: a
spec:
  containers:
    - image: example.com/web:1
      volumeMounts:
        - { name: keys, mountPath: /keys, readOnly: false }
        - { name: keys, mountPath: /etc/../keys/ } # expect: knative/invalid-revision duplicate
        - { name: keys, mountPath: /dev/ } # expect: knative/invalid-revision forbidden
        - { name: keys, mountPath: keys } # expect: knative/invalid-revision invalid
        - { name: tmp, mountPath: /tmp }
        - { name: all, mountPath: /all }
  volumes:
    - { name: keys, secret: { secretName: keys }, emptyDir: {} } # expect: knative/invalid-revision forbidden
    - { name: tmp, emptyDir: { medium: HugePages } } # expect: knative/invalid-revision unsupported
    - { name: spare, emptyDir: {} } # expect: knative/invalid-revision invalid
    - { name: all, projected: { sources: [{ secret: {} }] } } # expect: knative/invalid-revision required
---
apiVersion: serving.knative.dev/v1
kind: Revision
metadata:
  name: b
spec:
  containers:
    - image: example.com/web:1
      volumeMounts: [{ name: kyes, mountPath: /keys }] # expect: knative/invalid-revision notFound
  volumes: [{ name: keys, emptyDir: {} }]
