apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { team: sales, kubernetes.io/metadata.name: shop } }
spec: { finalizers: [kubernetes, example.com/archive] }
status: { phase: Active }
---
apiVersion: v1
kind: Node
metadata: { name: rack-1.example.com }
spec:
  podCIDR: 10.244.1.0/24
  podCIDRs: [10.244.1.0/24, "fd00:244:1::/64"]
  providerID: metal://rack-1
  externalID: rack-1
  unschedulable: true
  configSource: { configMap: { namespace: kube-system, name: kubelet, kubeletConfigKey: config } }
  taints:
    - { key: example.com/gpu, value: present, effect: NoSchedule }
    - { key: example.com/gpu, effect: NoExecute, timeAdded: "2025-01-02T03:04:05Z" }
    - { key: old, effect: PreferNoSchedule }
---
apiVersion: v1
kind: Node
metadata: { name: rack-2 }
spec: { podCIDRs: [10.244.2.0/24] }
status:
  capacity: { cpu: "8", memory: 32Gi, pods: "110", example.com/gpu: "2" }
  allocatable: { cpu: 7500m, pods: "100" }
  addresses: [{ type: InternalIP, address: 192.0.2.2 }]
  nodeInfo: { swap: { capacity: 1024 } }
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: billing }
spec:
  holderIdentity: billing-0
  leaseDurationSeconds: 15
  leaseTransitions: 3
  acquireTime: "2025-01-02T03:04:05.000000Z"
  renewTime: "2025-01-02T03:04:15.000000Z"
  strategy: OldestEmulationVersion
  preferredHolder: billing-1
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1beta1.stock.example.com }
spec:
  group: stock.example.com
  version: v1beta1
  groupPriorityMinimum: 2000
  versionPriority: 10
  insecureSkipTLSVerify: true
  service: { namespace: shop, name: stock, port: 8443 }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1.stock.example.com }
spec:
  group: stock.example.com
  version: v1
  groupPriorityMinimum: 2000
  versionPriority: 20
  caBundle: YQ==
  service: { namespace: shop, name: stock }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v2.stock.example.com }
spec: { group: stock.example.com, version: v2, groupPriorityMinimum: 1, versionPriority: 1000 }
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: { name: shop }
spec:
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREFxTUFVR0F5dGxjQU1oQVBJSWhoc1pmMG5LMldoMApmM25CcURDTWhzT1Z1VXhURFZ6c3hsMUgwdDdOb0FBd0JRWURLMlZ3QTBFQXlDZXh2c1FidTBEVERMYXV2Z3dvCkpWaVpNQndpRE1mN0pDSC92TnJtQ3R0aDAxNUhoQTJ1KzNWOVhoOXBnSmhxMDZWYTRndEd1UlpTdWV4V0NLd0cKQ0E9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
  signerName: example.com/shop.clients
  expirationSeconds: 3600
  usages: [digital signature, client auth]
  username: shop
  groups: [sales]
