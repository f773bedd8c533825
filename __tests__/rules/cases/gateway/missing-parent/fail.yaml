apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # expect: schema/missing-schema notFound
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - name: http
      port: 80
      protocol: HTTP
      allowedRoutes: {namespaces: {from: All}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # expect: schema/missing-schema notFound
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - name: edge # expect: gateway/missing-parent notFound
