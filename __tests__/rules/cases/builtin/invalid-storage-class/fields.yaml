apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: capitals}
provisioner: Example.com/NFS
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fields}
provisioner: a/b/c # expect: builtin/invalid-storage-class invalid
volumeBindingMode: Lazy # expect: builtin/invalid-storage-class unsupported
parameters: {"": a} # expect: builtin/invalid-storage-class invalid
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: topologies}
provisioner: a
allowedTopologies:
  - matchLabelExpressions: [{key: zone, values: [a, b]}, {key: rack, values: [a]}]
  - matchLabelExpressions: [{key: rack, values: [a]}, {key: zone, values: [b, a]}] # expect: builtin/invalid-storage-class duplicate
  - matchLabelExpressions: [{key: zone, values: [c, c]}] # expect: builtin/invalid-storage-class duplicate
  - matchLabelExpressions: [{key: zone, values: [d]}, {key: zone, values: [e]}] # expect: builtin/invalid-storage-class duplicate
  - matchLabelExpressions: [{key: zone}] # expect: builtin/invalid-storage-class required
  - {} # expect: builtin/invalid-storage-class required
