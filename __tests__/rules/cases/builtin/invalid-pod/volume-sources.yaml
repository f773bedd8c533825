apiVersion: v1
kind: Pod
metadata: {name: sources}
spec:
  containers: [{name: main, image: example.com/main:1}]
  volumes:
    - {name: two, emptyDir: {}, hostPath: {path: /a}} # expect: builtin/invalid-pod forbidden
    - {name: size, emptyDir: {sizeLimit: -1Gi}} # expect: builtin/invalid-pod invalid
    - {name: back, hostPath: {path: /a/../b}} # expect: builtin/invalid-pod invalid
    - {name: type, hostPath: {path: /a, type: directory}} # expect: builtin/invalid-pod unsupported
    - {name: claim, persistentVolumeClaim: {}} # expect: builtin/invalid-pod required
    - {name: capitals, csi: {driver: CSI.example.com}}
    - {name: driver, csi: {driver: example.com/csi}} # expect: builtin/invalid-pod invalid
    - {name: login, csi: {driver: a, nodePublishSecretRef: {}}} # expect: builtin/invalid-pod required
    - {name: nfs, nfs: {server: example.com, path: export}} # expect: builtin/invalid-pod invalid
