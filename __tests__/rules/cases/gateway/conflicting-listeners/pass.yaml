apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # expect: schema/missing-schema notFound
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
    - {name: raw, port: 8080, protocol: TCP}
