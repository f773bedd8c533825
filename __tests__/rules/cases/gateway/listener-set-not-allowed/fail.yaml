apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # expect: schema/missing-schema notFound
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet # expect: schema/missing-schema notFound
metadata: {name: shop, namespace: network}
spec:
  parentRef: {name: edge} # expect: gateway/listener-set-not-allowed forbidden
  listeners:
    - {name: shop, port: 80, protocol: HTTP, hostname: shop.example.com}
