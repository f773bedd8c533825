apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: faults }
handler: "" # expect: builtin/invalid-runtime-class required
overhead:
  podFixed:
    cpu: -1 # expect: builtin/invalid-runtime-class invalid
    disk: 1Gi # expect: builtin/invalid-runtime-class invalid
scheduling:
  nodeSelector: { sandbox: "a b" } # expect: builtin/invalid-runtime-class invalid
  tolerations:
    - { key: a, effect: NoExecute, tolerationSeconds: 1 }
    - { key: a, effect: NoExecute, tolerationSeconds: 2 } # expect: builtin/invalid-runtime-class duplicate
    - { key: b, operator: In } # expect: builtin/invalid-runtime-class unsupported
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: pages-alone }
handler: a
overhead: { podFixed: { hugepages-2Mi: 2Mi } } # expect: builtin/invalid-runtime-class forbidden
