apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: no-scope}
spec: {controller: example.com/edge, parameters: {kind: Settings, name: edge, namespace: edge}} # expect: builtin/invalid-ingress-class forbidden
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: no-namespace}
spec: {controller: example.com/edge, parameters: {kind: Settings, name: edge, scope: Namespace}} # expect: builtin/invalid-ingress-class required
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: namespaced}
spec: {controller: example.com/edge, parameters: {kind: Settings, name: edge, scope: Namespace, namespace: edge}}
