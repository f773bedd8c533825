apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # expect: schema/missing-schema notFound
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # expect: schema/missing-schema notFound
metadata: {name: web, namespace: network}
spec:
  parentRefs:
    - {name: edge, sectionName: http}
