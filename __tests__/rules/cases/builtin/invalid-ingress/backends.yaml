apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: neither}
spec: {defaultBackend: {}} # expect: builtin/invalid-ingress required
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: both}
spec: {defaultBackend: {service: {name: web, port: {number: 80}}, resource: {kind: Bucket, name: web}}} # expect: builtin/invalid-ingress forbidden
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: no-kind}
spec: {defaultBackend: {resource: {name: web}}} # expect: builtin/invalid-ingress required
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: no-port}
spec: {defaultBackend: {service: {name: web}}} # expect: builtin/invalid-ingress required
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: name-and-number}
spec: {defaultBackend: {service: {name: web, port: {name: http, number: 80}}}} # expect: builtin/invalid-ingress forbidden
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: number-as-name}
spec: {defaultBackend: {service: {name: web, port: {name: "80"}}}} # expect: builtin/invalid-ingress invalid
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: dotted-service}
spec: {defaultBackend: {service: {name: web.shop, port: {name: http}}}} # expect: builtin/invalid-ingress invalid
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: two-classes, annotations: {kubernetes.io/ingress.class: private}}
spec:
  ingressClassName: public # expect: builtin/invalid-ingress invalid
  defaultBackend: {service: {name: web, port: {name: http}}}
