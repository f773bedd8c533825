apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - {name: c0, image: web, resources: {requests: {cpu: 500}}} # expect: builtin/implausible-amount invalid
    - {name: c1, image: web, resources: {limits: {cpu: 1Gi}}} # expect: builtin/implausible-amount invalid
    - {name: c2, image: web, resources: {requests: {cpu: 1}, limits: {cpu: 500M}}} # expect: builtin/implausible-amount invalid
    - {name: c3, image: web, resources: {requests: {cpu: 1}, limits: {cpu: 1000}}}
    - {name: c4, image: web, resources: {requests: {cpu: 96, memory: 2Ti}}}
    - {name: c5, image: web, resources: {requests: {memory: 512Ti}}} # expect: builtin/implausible-amount invalid
    - {name: c6, image: web, resources: {limits: {memory: 512}}} # expect: builtin/implausible-amount invalid
    - {name: c7, image: web, resources: {limits: {memory: 128Ki}}} # expect: builtin/implausible-amount invalid
    - {name: c8, image: web, resources: {limits: {memory: 0}}}
    - {name: c9, image: web, resources: {requests: {memory: 1}}}
    - {name: c10, image: web, resources: {limits: {ephemeral-storage: 2}}} # expect: builtin/implausible-amount invalid
