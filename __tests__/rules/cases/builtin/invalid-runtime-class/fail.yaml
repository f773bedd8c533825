apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandbox
handler: kata_qemu # expect: builtin/invalid-runtime-class invalid
