apiVersion: v1
kind: Pod
metadata:
  name: old
  annotations:
    container.apparmor.security.beta.kubernetes.io/web: runtime/default # expect: builtin/deprecated-annotation unsupported
    seccomp.security.alpha.kubernetes.io/pod: runtime/default # expect: builtin/deprecated-annotation unsupported
    container.seccomp.security.alpha.kubernetes.io/web: runtime/default # expect: builtin/deprecated-annotation unsupported
    scheduler.alpha.kubernetes.io/critical-pod: "" # expect: builtin/deprecated-annotation unsupported
spec:
  containers: [{name: web, image: web}]
---
apiVersion: v1
kind: Pod
metadata:
  name: with-fields
  annotations:
    container.apparmor.security.beta.kubernetes.io/web: runtime/default
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
    container.seccomp.security.alpha.kubernetes.io/web: runtime/default
spec:
  securityContext: {seccompProfile: {type: RuntimeDefault}, appArmorProfile: {type: RuntimeDefault}}
  containers: [{name: web, image: web, securityContext: {seccompProfile: {type: RuntimeDefault}}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: with-field
  annotations:
    kubernetes.io/ingress.class: nginx
spec:
  ingressClassName: nginx
  defaultBackend:
    service: {name: web, port: {number: 80}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    service.kubernetes.io/topology-aware-hints: auto # expect: builtin/deprecated-annotation unsupported
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  annotations:
    kubernetes.io/enforce-mountable-secrets: "true" # expect: builtin/deprecated-annotation unsupported
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: web
  annotations:
    volume.beta.kubernetes.io/storage-class: fast # expect: builtin/deprecated-annotation unsupported
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: PersistentVolume
metadata:
  name: web
  annotations:
    volume.beta.kubernetes.io/mount-options: ro # expect: builtin/deprecated-annotation unsupported
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: nfs, path: /}}
