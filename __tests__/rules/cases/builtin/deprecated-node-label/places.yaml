apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: web, image: web}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: node-role.kubernetes.io/master, operator: Exists}] # expect: builtin/deprecated-node-label unsupported
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, preference: {matchExpressions: [{key: beta.kubernetes.io/arch, operator: Exists}]}} # expect: builtin/deprecated-node-label unsupported
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {labelSelector: {}, topologyKey: failure-domain.beta.kubernetes.io/zone} # expect: builtin/deprecated-node-label unsupported
  topologySpreadConstraints:
    - {maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, topologyKey: failure-domain.beta.kubernetes.io/zone} # expect: builtin/deprecated-node-label unsupported
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: web}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  local: {path: /data}
  nodeAffinity:
    required:
      nodeSelectorTerms: [{matchExpressions: [{key: failure-domain.beta.kubernetes.io/zone, operator: Exists}]}] # expect: builtin/deprecated-node-label unsupported
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: web}
handler: runc
scheduling: {nodeSelector: {beta.kubernetes.io/instance-type: large}} # expect: builtin/deprecated-node-label unsupported
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: web}
provisioner: example.com/disk
allowedTopologies: [{matchLabelExpressions: [{key: failure-domain.beta.kubernetes.io/zone, values: [a]}]}] # expect: builtin/deprecated-node-label unsupported
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: web}
storageClassName: web
nodeTopology:
  matchLabels: {failure-domain.beta.kubernetes.io/zone: a} # expect: builtin/deprecated-node-label unsupported
  matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}] # expect: builtin/deprecated-node-label unsupported
