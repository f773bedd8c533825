apiVersion: v1
kind: LimitRange
metadata: { name: faults }
spec:
  limits:
    - { max: { cpu: 1 } } # expect: builtin/invalid-limit-range required
    - { type: container } # expect: builtin/invalid-limit-range unsupported
    - { type: example.com/ } # expect: builtin/invalid-limit-range invalid
    - { type: Container, max: { storage: 1Gi } } # expect: builtin/invalid-limit-range invalid
    - { type: Container } # expect: builtin/invalid-limit-range duplicate
    - { type: Pod, default: { cpu: 1 }, defaultRequest: { cpu: 2 } } # expect: builtin/invalid-limit-range forbidden
    - { type: PersistentVolumeClaim, default: { storage: 1Gi } } # expect: builtin/invalid-limit-range required
    - { type: example.com/Image, max: { layers: 1 } } # expect: builtin/invalid-limit-range invalid
