apiVersion: v1
kind: Service
metadata:
  name: storefront
  annotations: { service.kubernetes.io/topology-mode: Auto, service.kubernetes.io/topology-aware-hints: Auto }
spec:
  selector: { app: storefront }
  clusterIP: 10.96.7.7
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  ports:
    - { name: http, port: 80, targetPort: web, appProtocol: kubernetes.io/h2c }
    - { name: signals, port: 3868, targetPort: 3869, protocol: SCTP }
---
apiVersion: v1
kind: Service
metadata: { name: resolver }
spec:
  type: NodePort
  selector: { app: resolver }
  externalTrafficPolicy: Cluster
  sessionAffinity: None
  ipFamilyPolicy: PreferDualStack
  ports:
    - { name: dns-tcp, port: 53, protocol: TCP, nodePort: 30053 }
    - { name: dns-udp, port: 53, protocol: UDP, nodePort: 30053 }
    - { name: metrics, port: 9153, nodePort: 30153 }
---
apiVersion: v1
kind: Service
metadata: { name: edge }
spec:
  type: LoadBalancer
  selector: { app: edge }
  loadBalancerClass: example.com/balancer
  loadBalancerIP: 192.0.2.10
  loadBalancerSourceRanges: [198.51.100.0/24, "2001:db8::/32"]
  allocateLoadBalancerNodePorts: false
  externalTrafficPolicy: Local
  healthCheckNodePort: 31999
  ports: [{ port: 443, nodePort: 30443 }]
---
apiVersion: v1
kind: Service
metadata:
  name: office
  annotations: { service.beta.kubernetes.io/load-balancer-source-ranges: "192.0.2.0/24,198.51.100.0/24" }
spec: { type: LoadBalancer, ports: [{ port: 22 }] }
---
apiVersion: v1
kind: Service
metadata: { name: both-families }
spec:
  type: ClusterIP
  selector: { app: both }
  clusterIP: "fd00:10:96::70"
  clusterIPs: ["fd00:10:96::70", 10.96.7.8]
  ipFamilies: [IPv6, IPv4]
  ipFamilyPolicy: RequireDualStack
  externalIPs: [192.0.2.20, "2001:db8::20"]
  externalTrafficPolicy: Local
  ports: [{ port: 8080 }]
---
apiVersion: v1
kind: Service
metadata: { name: peers }
spec:
  clusterIP: None
  clusterIPs: [None]
  selector: { app: peers }
  ipFamilies: [IPv4]
  ipFamilyPolicy: SingleStack
  publishNotReadyAddresses: true
---
apiVersion: v1
kind: Service
metadata: { name: by-hand }
spec: { clusterIP: None, ipFamilies: [IPv4, IPv6] }
---
apiVersion: v1
kind: Service
metadata: { name: ledger }
spec: { type: ExternalName, externalName: ledger.example.com., ports: [{ port: 5432 }] }
---
apiVersion: v1
kind: Endpoints
metadata: { name: by-hand }
subsets:
  - addresses:
      - { ip: 192.0.2.30, hostname: first, nodeName: rack-1.example.com, targetRef: { kind: Pod, name: first } }
    notReadyAddresses: [{ ip: "2001:db8::30" }]
    ports:
      - { name: sql, port: 5432, appProtocol: postgresql }
      - { name: stats, port: 8125, protocol: UDP }
  - notReadyAddresses: [{ ip: 192.0.2.31 }]
    ports: [{ port: 5432 }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: by-hand-4, labels: { kubernetes.io/service-name: by-hand } }
addressType: IPv4
endpoints:
  - addresses: [192.0.2.30]
    conditions: { ready: true, serving: true, terminating: false }
    hostname: first
    nodeName: rack-1
    zone: north
    deprecatedTopology: { example.com/rack: one }
    targetRef: { kind: Pod, name: first }
    hints: { forZones: [{ name: north }, { name: south }], forNodes: [{ name: rack-1 }] }
ports:
  - { name: sql, port: 5432, protocol: TCP, appProtocol: postgresql }
  - { port: 8125, protocol: UDP }
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: by-hand-6 }
addressType: IPv6
endpoints: [{ addresses: ["2001:db8::30", "2001:db8:0:1::a"] }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: by-hand-names }
addressType: FQDN
endpoints: [{ addresses: [ledger.example.com, example.com.] }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: storefront, annotations: { kubernetes.io/ingress.class: public } }
spec:
  ingressClassName: public
  tls: [{ hosts: [shop.example.com, "*.example.com"], secretName: shop-tls }]
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /cart/items, pathType: Prefix, backend: { service: { name: storefront, port: { name: http } } } }
          - { path: /robots.txt, pathType: Exact, backend: { service: { name: storefront, port: { number: 80 } } } }
    - host: "*.example.com"
      http:
        paths:
          - path: /img/(.*)
            pathType: ImplementationSpecific
            backend: { resource: { apiGroup: storage.example.com, kind: Bucket, name: images } }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: fallback }
spec: { defaultBackend: { service: { name: storefront, port: { number: 80 } } } }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: public }
spec:
  controller: example.com/edge/v2
  parameters: { apiGroup: edge.example.com, kind: Settings, name: public, scope: Namespace, namespace: edge }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: private }
spec: { controller: example.com/edge, parameters: { kind: Settings, name: private, scope: Cluster } }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: storefront }
spec:
  podSelector: { matchLabels: { app: storefront } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: { matchExpressions: [{ key: team, operator: In, values: [edge] }] }
          podSelector: {}
        - ipBlock: { cidr: 10.0.0.0/8, except: [10.20.0.0/16] }
      ports: [{ port: web }, { port: 9000, endPort: 9100, protocol: UDP }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: outbound }
spec:
  egress:
    - to:
        - ipBlock: { cidr: "2001:db8::/32", except: ["2001:db8:1::/48"] }
        - podSelector: { matchExpressions: [{ key: private, operator: DoesNotExist }] }
      ports: [{ protocol: SCTP }, { port: 443, protocol: TCP }]
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: "2001:db8::70" }
spec: { parentRef: { group: edge.example.com, resource: gateways, namespace: edge, name: public } }
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: overflow }
spec: { cidrs: [10.128.0.0/20, "fd00:10:128::/112"] }
