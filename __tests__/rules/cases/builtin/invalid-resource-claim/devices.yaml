# kubernetes-version: 1.34
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: requests}
spec:
  devices:
    requests:
      - {name: nothing} # expect: builtin/invalid-resource-claim required
      - {name: nothing, exactly: {deviceClassName: gpu}} # expect: builtin/invalid-resource-claim duplicate
      - {name: both, exactly: {deviceClassName: gpu}, firstAvailable: [{name: a, deviceClassName: gpu}]} # expect: builtin/invalid-resource-claim forbidden
      - {name: counted, exactly: {deviceClassName: gpu, allocationMode: All, count: 2}} # expect: builtin/invalid-resource-claim forbidden
      - {name: negative, exactly: {deviceClassName: gpu, count: -1}} # expect: builtin/invalid-resource-claim invalid
      - {name: classless, firstAvailable: [{name: a}]} # expect: builtin/invalid-resource-claim required
      - {name: tolerant, exactly: {deviceClassName: gpu, tolerations: [{operator: Exists, value: hot}]}} # expect: builtin/invalid-resource-claim forbidden
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: {name: constraints}
spec:
  devices:
    requests: [{name: link, firstAvailable: [{name: fast, deviceClassName: fabric}]}]
    constraints:
      - {requests: [link, link/fast], matchAttribute: example.com/socket}
      - {requests: [link/slow], matchAttribute: example.com/socket} # expect: builtin/invalid-resource-claim notFound
      - {matchAttribute: socket} # expect: builtin/invalid-resource-claim invalid
      - {matchAttribute: example.com/numa-node} # expect: builtin/invalid-resource-claim invalid
