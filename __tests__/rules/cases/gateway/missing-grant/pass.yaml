apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  ports: [{port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # expect: schema/missing-schema notFound
metadata: {name: web, namespace: network}
spec:
  parentRefs:
    - name: edge
  rules:
    - backendRefs:
        - {name: web, namespace: shop, port: 80}
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant # expect: schema/missing-schema notFound
metadata: {name: routes, namespace: shop}
spec:
  from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: network}]
  to: [{group: '', kind: Service}]
