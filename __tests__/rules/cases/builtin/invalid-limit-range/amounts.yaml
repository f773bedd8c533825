apiVersion: v1
kind: LimitRange
metadata: { name: min-over-max }
spec:
  limits: [{ type: Container, min: { cpu: 2 }, max: { cpu: 1 } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: default-under-min }
spec:
  limits: [{ type: Container, min: { cpu: 2 }, default: { cpu: 1 } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: request-under-min }
spec:
  limits: [{ type: Container, min: { cpu: 2 }, defaultRequest: { cpu: 1 } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: request-over-max }
spec:
  limits: [{ type: Container, max: { cpu: 1 }, defaultRequest: { cpu: 2 } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: request-over-default }
spec:
  limits: [{ type: Container, default: { cpu: 1 }, defaultRequest: { cpu: 2 } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: null-is-zero }
spec:
  limits: [{ type: Container, min: { cpu: 1 }, max: { cpu: null } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: ratio-under-one }
spec:
  limits: [{ type: Container, maxLimitRequestRatio: { cpu: 999m } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: ratio-out-of-reach }
spec:
  limits: [{ type: Container, min: { cpu: 1 }, max: { cpu: 2 }, maxLimitRequestRatio: { cpu: 2001m } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: overcommitted }
spec:
  limits: [{ type: Container, max: { example.com/arm: 2 }, defaultRequest: { example.com/arm: 1 } }] # expect: builtin/invalid-limit-range invalid
---
apiVersion: v1
kind: LimitRange
metadata: { name: ratio-in-reach }
spec:
  limits: [{ type: Container, min: { cpu: 1 }, max: { cpu: 2 }, maxLimitRequestRatio: { cpu: 2 } }]
---
apiVersion: v1
kind: LimitRange
metadata: { name: no-floor }
spec:
  limits: [{ type: Container, min: { cpu: 0 }, max: { cpu: 2 }, maxLimitRequestRatio: { cpu: 100 } }]
---
apiVersion: v1
kind: LimitRange
metadata: { name: equal-once-rounded }
spec:
  limits: [{ type: Container, min: { cpu: 1900u }, max: { cpu: 1100u } }]
