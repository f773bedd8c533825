import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);
import"./chunk-TZN7URKK.js";var a={fail:[{file:"fail.yaml",text:`apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 10.1.2.3/8 # warning: the range "10.1.2.3/8" has bits set beyond its prefix
`}],pass:[{file:"pass.yaml",text:`apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 10.0.0.0/8
`}]},t={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      ports:
        - containerPort: 8080
    - name: metrics
      image: example.com/metrics:1
      ports:
        - containerPort: 8080 # warning: port 8080 is also declared by container "web"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      ports:
        - containerPort: 8080
    - name: metrics
      image: example.com/metrics:1
      ports:
        - containerPort: 9090
`}]},s={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: pools, kind: Pool}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            hosts:
              type: array
              items: {type: string}
              x-kubernetes-validations:
                - rule: self.all(host, host.matches('^[a-z.]+$')) # error: the estimated cost of rule is more than 100 times the server's limit
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: pools, kind: Pool}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            hosts:
              type: array
              maxItems: 100
              items: {type: string, maxLength: 253}
              x-kubernetes-validations:
                - rule: self.all(host, host.matches('^[a-z.]+$'))
`}]},i={fail:[{file:"fail.yaml",text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    kubernetes.io/ingress.class: nginx # warning: the annotation "kubernetes.io/ingress.class" is deprecated
spec:
  defaultBackend:
    service: {name: web, port: {number: 80}}
`}],pass:[{file:"pass.yaml",text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  ingressClassName: nginx
  defaultBackend:
    service: {name: web, port: {number: 80}}
`}]},o={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  volumes:
    - name: data
      glusterfs: {endpoints: gluster, path: data} # warning: glusterfs volumes have not worked since Kubernetes 1.26
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  volumes:
    - name: data
      persistentVolumeClaim: {claimName: data}
`}]},r={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    beta.kubernetes.io/os: linux # warning: the node label "beta.kubernetes.io/os" is deprecated
  containers:
    - name: web
      image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    kubernetes.io/os: linux
  containers:
    - name: web
      image: example.com/web:1
`}]},p={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web-1.2 # warning: name "web-1.2" goes into the hostname of a Pod, and contains "."
spec:
  containers:
    - name: web
      image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web-1-2
spec:
  containers:
    - name: web
      image: example.com/web:1
`}]},m={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      env:
        - name: LOG_LEVEL
          value: info
        - name: LOG_LEVEL # warning: name "LOG_LEVEL" is in env twice, which server-side apply refuses
          value: debug
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      env:
        - name: LOG_LEVEL
          value: debug
`}]},l={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: # warning: storageClassName is empty, so a second apply fails as it tries to erase the cluster's default class, if it has one
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
`}]},d={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  resourceVersion: "48213" # warning: resourceVersion is the server's to set, and with it the second apply fails
  uid: 0b5c6f0e-3d0a-4c59-9d3e-6a1f2b7c8d90
data:
  mode: live
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: live
`}]},c={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      resources:
        limits:
          cpu: 100m
          memory: 100m # warning: memory "100m" is 0.1 bytes: "m" means thousandths
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      resources:
        limits:
          cpu: 100m
          memory: 100Mi
`}]},u={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  topologySpreadConstraints:
    - maxSkew: 1 # warning: without a labelSelector this matches no Pod
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      labelSelector:
        matchLabels: {app: web}
`}]},f={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    example.com/team/owner: payments # error: annotation key "example.com/team/owner" contains more than one "/"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    Example.com/Owner: Payments & billing
`}]},b={fail:[{file:"fail.yaml",text:`apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: stock # error: name "stock" is not the version and the group, "v1.stock.example.com"
spec:
  group: stock.example.com
  version: v1
  groupPriorityMinimum: 1000
  versionPriority: 10
  service: {namespace: shop, name: stock}
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1.stock.example.com
spec:
  group: stock.example.com
  version: v1
  groupPriorityMinimum: 1000
  versionPriority: 10
  service: {namespace: shop, name: stock}
`}]},h={fail:[{file:"fail.yaml",text:`apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: shop
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: shop
  minReplicas: 4
  maxReplicas: 2 # error: maxReplicas 2 is less than minReplicas 4
`}],pass:[{file:"pass.yaml",text:`apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: shop
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: shop
  minReplicas: 4
  maxReplicas: 8
`}]},v={fail:[{file:"fail.yaml",text:`apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: shop
spec:
  signerName: kubernetes.io/kube-apiserver-client
  usages: [client auth]
  expirationSeconds: 60 # error: expirationSeconds 60 is less than 600
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREFxTUFVR0F5dGxjQU1oQVBJSWhoc1pmMG5LMldoMApmM25CcURDTWhzT1Z1VXhURFZ6c3hsMUgwdDdOb0FBd0JRWURLMlZ3QTBFQXlDZXh2c1FidTBEVERMYXV2Z3dvCkpWaVpNQndpRE1mN0pDSC92TnJtQ3R0aDAxNUhoQTJ1KzNWOVhoOXBnSmhxMDZWYTRndEd1UlpTdWV4V0NLd0cKQ0E9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
`}],pass:[{file:"pass.yaml",text:`apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: shop
spec:
  signerName: kubernetes.io/kube-apiserver-client
  usages: [client auth]
  expirationSeconds: 3600
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREFxTUFVR0F5dGxjQU1oQVBJSWhoc1pmMG5LMldoMApmM25CcURDTWhzT1Z1VXhURFZ6c3hsMUgwdDdOb0FBd0JRWURLMlZ3QTBFQXlDZXh2c1FidTBEVERMYXV2Z3dvCkpWaVpNQndpRE1mN0pDSC92TnJtQ3R0aDAxNUhoQTJ1KzNWOVhoOXBnSmhxMDZWYTRndEd1UlpTdWV4V0NLd0cKQ0E9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
`}]},g={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  conf/shop.ini: open = 9 # error: key "conf/shop.ini" contains "/"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  shop.ini: open = 9
`}]},k={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: shop-1
revision: -1 # error: revision -1 is negative
data:
  spec: {}
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: shop-1
revision: 1
data:
  spec: {}
`}]},y={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, minimum: 1, default: 0} # error: default 0 is less than 1
                color: {description: The color of the case.} # error: the schema of "color" has no type
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, minimum: 1, default: 1}
                color: {type: string, description: The color of the case.}
`}]},x={fail:[{file:"fail.yaml",text:`apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: 0 6 * * 7 # error: schedule "0 6 * * 7" has "7" for the day of the week, which is outside 0 to 6
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: 0 6 * * sun
  jobTemplate:
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
`}]},w={fail:[{file:"fail.yaml",text:`apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: csi.example.com}
spec:
  volumeLifecycleModes: [Inline] # error: volumeLifecycleModes[0] "Inline" is not supported
`}],pass:[{file:"pass.yaml",text:`apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: csi.example.com}
spec:
  volumeLifecycleModes: [Ephemeral]
`}]},V={fail:[{file:"fail.yaml",text:`apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: node-1}
spec:
  drivers:
    - name: csi.example.com # error: nodeID is required
`}],pass:[{file:"pass.yaml",text:`apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: node-1}
spec:
  drivers:
    - name: csi.example.com
      nodeID: node-1
`}]},C={fail:[{file:"fail.yaml",text:`apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: zone-a}
storageClassName: fast
capacity: -100Gi # error: capacity "-100Gi" is negative
`}],pass:[{file:"pass.yaml",text:`apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: zone-a}
storageClassName: fast
capacity: 100Gi
`}]},P={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: shop
spec:
  updateStrategy:
    rollingUpdate:
      maxSurge: 1 # error: maxSurge 1 needs maxUnavailable to be 0, and it is 1 by default
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: shop
spec:
  updateStrategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}]},S={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop-web # error: label "app" is "shop-web" in the Pod template, but the selector needs "shop"
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}]},R={fail:[{file:"fail.yaml",text:`apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu.example.com
spec:
  config:
    - opaque:
        driver: gpu.example.com
        parameters: sharing=time # error: parameters is not a map
`}],pass:[{file:"pass.yaml",text:`apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu.example.com
spec:
  config:
    - opaque:
        driver: gpu.example.com
        parameters: {sharing: time}
`}]},N={fail:[{file:"fail.yaml",text:`apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop
spec:
  minAvailable: 2
  maxUnavailable: 1 # error: maxUnavailable cannot be set together with minAvailable
  selector:
    matchLabels:
      app: shop
`}],pass:[{file:"pass.yaml",text:`apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: shop
`}]},A={fail:[{file:"fail.yaml",text:`apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: database
addressType: IPv4
endpoints:
  - addresses: ["2001:db8::10"] # error: address "2001:db8::10" is an IPv6 address, but addressType is "IPv4"
ports:
  - port: 5432
`}],pass:[{file:"pass.yaml",text:`apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: database
addressType: IPv4
endpoints:
  - addresses: [192.0.2.10]
ports:
  - port: 5432
`}]},D={fail:[{file:"fail.yaml",text:`# kubernetes-version: 1.32
apiVersion: v1
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: db.example.com # error: ip "db.example.com" is not an IP address
    ports:
      - port: 5432
`}],pass:[{file:"pass.yaml",text:`# kubernetes-version: 1.32
apiVersion: v1
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: 192.0.2.10
    ports:
      - port: 5432
`}]},j={fail:[{file:"fail.yaml",text:`apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: backup
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Info # error: type "Info" is not supported
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
`}],pass:[{file:"pass.yaml",text:`apiVersion: events.k8s.io/v1
kind: Event
metadata:
  name: backup
  namespace: shop
eventTime: "2025-01-02T03:04:05.000000Z"
type: Normal
reportingController: example.com/backup
reportingInstance: backup-0
action: Backup
reason: Scheduled
regarding: {kind: Pod, name: db, namespace: shop}
`}]},M={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: pools, kind: Pool}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer}
              x-kubernetes-validations:
                - rule: 0 < self.replcas # error: rule does not compile at character 10: there is no field "replcas"
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pools.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: pools, kind: Pool}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                replicas: {type: integer}
              x-kubernetes-validations:
                - rule: 0 < self.replicas
`}]},E={fail:[{file:"fail.yaml",text:`apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: batch
spec:
  priorityLevelConfiguration: {name: workload-low}
  rules:
    - subjects: [{kind: Group, group: {name: analysts}}]
      resourceRules:
        - verbs: [list]
          apiGroups: [""]
          resources: [pods]
          namespaces: ["*", batch] # error: "batch" cannot be listed beside "*", which already covers it
`}],pass:[{file:"pass.yaml",text:`apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata:
  name: batch
spec:
  priorityLevelConfiguration: {name: workload-low}
  rules:
    - subjects: [{kind: Group, group: {name: analysts}}]
      resourceRules:
        - verbs: [list]
          apiGroups: [""]
          resources: [pods]
          namespaces: ["*"]
`}]},T={fail:[{file:"fail.yaml",text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: cart # error: path "cart" is not absolute
            pathType: Prefix
            backend:
              service: {name: web, port: {number: 80}}
`}],pass:[{file:"pass.yaml",text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /cart
            pathType: Prefix
            backend:
              service: {name: web, port: {number: 80}}
`}]},L={fail:[{file:"fail.yaml",text:`apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: public
spec:
  controller: nginx # error: controller "nginx" has no "/"
`}],pass:[{file:"pass.yaml",text:`apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: public
spec:
  controller: example.com/nginx
`}]},z={fail:[{file:"fail.yaml",text:`apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata:
  name: 2001:DB8:0::1 # error: name "2001:DB8:0::1" must be written as "2001:db8::1"
spec:
  parentRef: {resource: services, namespace: shop, name: web}
`}],pass:[{file:"pass.yaml",text:`apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata:
  name: 2001:db8::1
spec:
  parentRef: {resource: services, namespace: shop, name: web}
`}]},I={fail:[{file:"fail.yaml",text:`apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec: # error: a Job's Pods need a restartPolicy other than "Always", which is the default
      containers:
        - name: migrate
          image: example.com/migrate:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: example.com/migrate:1
`}]},U={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app.kubernetes.io/version: 1.4.0+build7 # error: label value "1.4.0+build7" contains "+"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app.kubernetes.io/version: 1.4.0_build7
`}]},W={fail:[{file:"fail.yaml",text:`apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: billing
spec:
  leaseDurationSeconds: 0 # error: leaseDurationSeconds 0 is less than 1
`}],pass:[{file:"pass.yaml",text:`apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: billing
spec:
  leaseDurationSeconds: 15
`}]},G={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
    - type: Container
      max:
        memory: 1Gi
      default:
        memory: 2Gi # error: default memory "2Gi" is more than max "1Gi"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: LimitRange
metadata:
  name: sizes
spec:
  limits:
    - type: Container
      max:
        memory: 1Gi
      default:
        memory: 512Mi
`}]},B={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  finalizers:
    - cleanup # error: finalizer "cleanup" has no domain
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  finalizers:
    - example.com/cleanup
`}]},K={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1beta1 # warning: Kubernetes 1.34 serves admissionregistration.k8s.io/v1beta1 MutatingAdmissionPolicy only where the API server's flags turn it on
kind: MutatingAdmissionPolicy
metadata:
  name: team-label
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, DELETE] # error: a mutating policy cannot match "DELETE", which has no object to change
        resources: [pods]
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: 'Object{metadata: Object.metadata{labels: {"team": "shop"}}}'
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1beta1 # warning: Kubernetes 1.34 serves admissionregistration.k8s.io/v1beta1 MutatingAdmissionPolicy only where the API server's flags turn it on
kind: MutatingAdmissionPolicy
metadata:
  name: team-label
spec:
  reinvocationPolicy: Never
  matchConstraints:
    resourceRules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE]
        resources: [pods]
  mutations:
    - patchType: ApplyConfiguration
      applyConfiguration:
        expression: 'Object{metadata: Object.metadata{labels: {"team": "shop"}}}'
`}]},O={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web_settings # error: ConfigMap name "web_settings" contains "_"
---
apiVersion: v1
kind: Service
metadata:
  name: 3d-viewer # error: Service name "3d-viewer" starts with "3"
spec:
  ports:
    - port: 80
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web.settings
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shop:Reader
`}]},q={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
spec:
  finalizers: [archive] # error: finalizer "archive" has no domain
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
spec:
  finalizers: [example.com/archive]
`}]},F={fail:[{file:"fail.yaml",text:`apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 10.0.0.0/16
            except: [10.1.0.0/24] # error: exception "10.1.0.0/24" is not a smaller range inside cidr "10.0.0.0/16"
`}],pass:[{file:"pass.yaml",text:`apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 10.0.0.0/16
            except: [10.0.1.0/24]
`}]},Y={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Node
metadata:
  name: rack-1
spec:
  taints:
    - key: example.com/gpu
      effect: NoScheduling # error: effect "NoScheduling" is not supported
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Node
metadata:
  name: rack-1
spec:
  taints:
    - key: example.com/gpu
      effect: NoSchedule
`}]},J={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: # error: a local volume needs nodeAffinity
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /mnt/disk}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec:
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /mnt/disk}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]
`}]},Q={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4
          ports:
            - name: http_metrics # error: port name "http_metrics" contains "_"
              containerPort: 8080
      tolerations:
        - key: example.com/spot
          operator: exists # error: operator "exists" is not supported
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4
          ports:
            - name: http-metrics
              containerPort: 8080
      tolerations:
        - key: example.com/spot
          operator: Exists
`}]},Z={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: replicas
spec:
  policyName: replicas
  validationActions: [Deny, Warn] # error: validationActions cannot have both "Deny" and "Warn"
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: replicas
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
`}]},_={fail:[{file:"fail.yaml",text:`apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 2000000000 # error: value 2000000000 is in the range that is kept for the system's own classes
`}],pass:[{file:"pass.yaml",text:`apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 1000000
`}]},X={fail:[{file:"fail.yaml",text:`apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata:
  name: batch
spec:
  type: Limited
  limited:
    limitResponse:
      type: Queue
      queuing:
        queues: 4
        handSize: 6 # error: handSize 6 is too large for queues 4
`}],pass:[{file:"pass.yaml",text:`apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata:
  name: batch
spec:
  type: Limited
  limited:
    limitResponse:
      type: Queue
      queuing:
        queues: 4
        handSize: 2
`}]},H={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      restartPolicy: OnFailure # error: restartPolicy "OnFailure" is not allowed in a ReplicaSet
      containers:
        - name: shop
          image: example.com/shop:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: ReplicaSet
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      restartPolicy: Always
      containers:
        - name: shop
          image: example.com/shop:1
`}]},$={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ReplicationController
metadata:
  name: shop
spec:
  selector:
    app: shop
  template:
    metadata:
      labels:
        app: store # error: label "app" is "store" in the Pod template, but the selector needs "shop"
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ReplicationController
metadata:
  name: shop
spec:
  selector:
    app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}]},ee={fail:[{file:"fail.yaml",text:`apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: training
spec:
  devices:
    requests:
      - name: gpus
        exactly: {deviceClassName: gpu.example.com, count: 2}
    constraints:
      - requests: [gpu] # error: this claim has no request "gpu"
        matchAttribute: gpu.example.com/model
`}],pass:[{file:"pass.yaml",text:`apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata:
  name: training
spec:
  devices:
    requests:
      - name: gpus
        exactly: {deviceClassName: gpu.example.com, count: 2}
    constraints:
      - requests: [gpus]
        matchAttribute: gpu.example.com/model
`}]},ne={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    requests.cpu: "8"
    deployments: "10" # error: resource "deployments" is not one that a quota tracks
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    requests.cpu: "8"
    count/deployments.apps: "10"
`}]},ae={fail:[{file:"fail.yaml",text:`apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: rack-1-gpus
spec:
  driver: gpu.example.com
  nodeName: rack-1
  pool: {name: rack-1, resourceSliceCount: 1}
  devices:
    - name: card-0
      attributes:
        firmware: {version: v1.2} # error: version "v1.2" is not a semantic version
`}],pass:[{file:"pass.yaml",text:`apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata:
  name: rack-1-gpus
spec:
  driver: gpu.example.com
  nodeName: rack-1
  pool: {name: rack-1, resourceSliceCount: 1}
  devices:
    - name: card-0
      attributes:
        firmware: {version: 1.2.0}
`}]},te={fail:[{file:"fail.yaml",text:`apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
  - resources: [pods] # error: apiGroups is required
    verbs: [get, list]
`}],pass:[{file:"pass.yaml",text:`apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
`}]},se={fail:[{file:"fail.yaml",text:`apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shop-view
roleRef:
  kind: ClusterRole
  name: view
subjects:
  - kind: ServiceAccount # error: namespace is required
    name: shop
`}],pass:[{file:"pass.yaml",text:`apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shop-view
roleRef:
  kind: ClusterRole
  name: view
subjects:
  - kind: ServiceAccount
    name: shop
    namespace: shop
`}]},ie={fail:[{file:"fail.yaml",text:`apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandbox
handler: kata_qemu # error: handler "kata_qemu" contains "_"
`}],pass:[{file:"pass.yaml",text:`apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandbox
handler: kata-qemu
`}]},oe={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Secret
metadata:
  name: registry
type: kubernetes.io/dockerconfigjson
stringData: # error: a Secret of type "kubernetes.io/dockerconfigjson" needs ".dockerconfigjson"
  config.json: '{"auths": {}}'
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Secret
metadata:
  name: registry
type: kubernetes.io/dockerconfigjson
stringData:
  .dockerconfigjson: '{"auths": {}}'
`}]},re={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
    - name: http
      port: 80
    - port: 9090 # error: this port has no name, and it is one of 2
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
    - name: http
      port: 80
    - name: metrics
      port: 9090
`}]},pe={fail:[{file:"fail.yaml",text:`apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata:
  name: overflow
spec:
  cidrs: [10.128.0.1/20] # error: range "10.128.0.1/20" must be written as "10.128.0.0/20"
`}],pass:[{file:"pass.yaml",text:`apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata:
  name: overflow
spec:
  cidrs: [10.128.0.0/20]
`}]},me={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop
spec:
  podManagementPolicy: Ordered # error: podManagementPolicy "Ordered" is not supported
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop
spec:
  podManagementPolicy: OrderedReady
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}]},le={fail:[{file:"fail.yaml",text:`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
reclaimPolicy: Recycle # error: reclaimPolicy "Recycle" is not supported
`}],pass:[{file:"pass.yaml",text:`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
reclaimPolicy: Retain
`}]},de={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: replicas
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
  validations:
    - expression: object.spec.replicas <= 5
      reason: TooMany # error: reason "TooMany" is not supported
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: replicas
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [deployments]}
  validations:
    - expression: object.spec.replicas <= 5
      reason: Forbidden
`}]},ce={fail:[{file:"fail.yaml",text:`apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: data}
spec:
  attacher: csi.example.com
  nodeName: node-1
  source: {} # error: source needs persistentVolumeName or inlineVolumeSpec
`}],pass:[{file:"pass.yaml",text:`apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: data}
spec:
  attacher: csi.example.com
  nodeName: node-1
  source: {persistentVolumeName: data}
`}]},ue={fail:[{file:"fail.yaml",text:`apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: csi.example.com
parameters: {} # error: the class has no parameters
`}],pass:[{file:"pass.yaml",text:`apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: csi.example.com
parameters: {iops: "3000"}
`}]},fe={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWrite] # error: accessModes[0] "ReadWrite" is not supported
  resources: {requests: {storage: 1Gi}}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
`}]},be={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: pod-guard # error: webhook name "pod-guard" has fewer than three dot-separated parts
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard, path: /pods}
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, PATCH] # error: "PATCH" is not an operation that admission sees
        resources: [pods]
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: pods.guard.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service: {name: guard, namespace: guard, path: /pods}
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [pods]
`}]},he={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: ControllerRevision
metadata: # warning: this ControllerRevision takes about 1497 KiB when stored with its managedFields, and etcd accepts at most 1536 KiB
  name: web
revision: 1
data:
  text: &a |
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
  ten: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
  hundred: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
  twenty: [*b, *b]
  more: [*c, *c, *c, *c, *c, *c, *c]
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: web
revision: 1
data:
  text: &a |
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
  ten: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
  hundred: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
  more: [*c, *c, *c, *c, *c, *c, *c]
`}]},ve={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: ControllerRevision
metadata: # error: this ControllerRevision takes 3282 KiB, and the server reads at most 3072 KiB
  name: web
revision: 1
data:
  text: &a |
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
  ten: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
  hundred: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
  more: [*c, *c, *c, *c, *c, *c, *c]
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: web
revision: 1
data:
  text: &a |
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
  ten: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
  hundred: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
  more: [*c, *c, *c, *c, *c, *c, *c]
`}]},ge={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  volumes:
    - name: settings
      configMap:
        name: settings
        items:
          - {key: main, path: conf}
          - {key: extra, path: conf/extra} # warning: path "conf/extra" overlaps the path "conf"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
  volumes:
    - name: settings
      configMap:
        name: settings
        items:
          - {key: main, path: conf/main}
          - {key: extra, path: conf/extra}
`}]},ke={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  priority: 1000 # warning: a Pod with priority 1000 and no priorityClassName is refused, unless the cluster's default class has the same
  containers:
    - name: web
      image: nginx
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  priorityClassName: important
  containers:
    - name: web
      image: nginx
`}]},ye={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: ControllerRevision
metadata: # warning: client-side apply needs 368 KiB of annotations for this ControllerRevision, and the limit is 256 KiB
  name: web
revision: 1
data:
  text: &a |
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
  ten: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
  hundred: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
  more: [*c, *c, *c, *c, *c, *c, *c]
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: web
revision: 1
data:
  text: &a |
    Aliases repeat this text, to stand in for the bulk of a large object, such as a dashboard or the schema of a CRD.
  ten: &b [*a, *a, *a, *a, *a, *a, *a, *a, *a, *a]
  hundred: &c [*b, *b, *b, *b, *b, *b, *b, *b, *b, *b]
  more: [*c, *c, *c, *c, *c, *c, *c]
`}]},xe={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            homepage:
              type: string
              format: url # warning: the server does not know the format "url", and takes any string
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            homepage:
              type: string
              format: uri
`}]},we={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      ports:
        - name: http
          containerPort: 8080
      readinessProbe:
        httpGet:
          port: web # warning: container "web" has no port named "web"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      ports:
        - name: http
          containerPort: 8080
      readinessProbe:
        httpGet:
          port: http
`}]},Ve={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {name: converter, namespace: pottery}
        caBundle: Cg== # warning: caBundle holds no certificate in PEM form, so the CRD is not served
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {name: converter, namespace: pottery}
`}]},Ce={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
  volumeClaimTemplates:
    - metadata:
        name: data
        labels:
          backup: every night # warning: label value "every night" contains a space
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
  volumeClaimTemplates:
    - metadata:
        name: data
        labels:
          backup: nightly
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
`}]},Pe={fail:[{file:"fail.yaml",text:`apiVersion: batch/v1
kind: CronJob
metadata:
  name: report.daily # warning: the name cannot contain "." because it starts the host names of an Indexed Job's Pods
spec:
  schedule: 0 6 * * *
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 4
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: batch/v1
kind: CronJob
metadata:
  name: report-daily
spec:
  schedule: 0 6 * * *
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 4
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
`}]},Se={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: DaemonSet
metadata: {name: proxy}
spec:
  selector: {matchLabels: {app: proxy}}
  template:
    metadata: {labels: {app: proxy}}
    spec:
      hostNetwork: true
      containers:
        - name: proxy
          image: example.com/proxy:2
          ports: [{containerPort: 9090}]
        - name: metrics
          image: example.com/metrics:1
          ports: [{containerPort: 9090}] # warning: every Pod from this template would be refused: port 9090 of the host is taken twice
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: DaemonSet
metadata: {name: proxy}
spec:
  selector: {matchLabels: {app: proxy}}
  template:
    metadata: {labels: {app: proxy}}
    spec:
      hostNetwork: true
      containers:
        - name: proxy
          image: example.com/proxy:2
          ports: [{containerPort: 9090}]
        - name: metrics
          image: example.com/metrics:1
          ports: [{containerPort: 9091}]
`}]},Re={fail:[{file:"fail.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: checkout-production-europe-west-postgresql-read-replicas # warning: the StatefulSet's name is 56 characters long, and the limit is 52 because it must fit in its Pods' controller-revision-hash label
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: checkout-postgresql-read
spec:
  selector:
    matchLabels:
      app: shop
  template:
    metadata:
      labels:
        app: shop
    spec:
      containers:
        - name: shop
          image: example.com/shop:1
`}]},Ne={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Secret
metadata:
  name: web
type: kubernetes.io/tls
stringData:
  tls.crt: changeme # warning: tls.crt holds no certificate in PEM form
  tls.key: changeme
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Secret
metadata:
  name: web
type: kubernetes.io/tls
stringData:
  tls.crt: |
    -----BEGIN CERTIFICATE-----
    cGxhY2Vob2xkZXI=
    -----END CERTIFICATE-----
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    cGxhY2Vob2xkZXI=
    -----END PRIVATE KEY-----
`}]},Ae={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: NodePort
  ports:
    - port: 80
      nodePort: 8080 # warning: nodePort 8080 is outside 30000 to 32767, the range that a cluster allows by default
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: NodePort
  ports:
    - port: 80
      nodePort: 30080
`}]},De={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
    - name: v1beta1
      served: true
      deprecated: true
      storage: false
      schema: {openAPIV3Schema: {type: object}}
---
apiVersion: toys.example/v1beta1 # warning: toys.example/v1beta1 Widget is deprecated
kind: Widget
metadata: {name: small}
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
    - name: v1beta1
      served: true
      deprecated: true
      storage: false
      schema: {openAPIV3Schema: {type: object}}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
`}]},je={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: self.min <= self.max
                  message: min must not exceed max
              properties:
                min: {type: integer}
                max: {type: integer, default: 10}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec: # error: spec breaks a rule: min must not exceed max
  min: 12
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: self.min <= self.max
                  message: min must not exceed max
              properties:
                min: {type: integer}
                max: {type: integer, default: 10}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  min: 12
  max: 20
`}]},Me={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, maximum: 10}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  size: 12 # error: size 12 is more than 10
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, maximum: 10}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  size: 10
`}]},Ee={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
---
apiVersion: toys.example/v1
kind: Widgit # warning: the CRDs at hand for "toys.example" have no kind "Widgit"
metadata: {name: small}
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
`}]},Te={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  szie: 3 # error: spec has no field "szie"
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  size: 3
`}]},Le={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
---
apiVersion: toys.example/v1
kind: widget # error: the group "toys.example" has no kind "widget"
metadata: {name: small}
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
`}]},ze={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
    - name: v1beta1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object}}
---
apiVersion: toys.example/v1beta1 # error: the CRD of Widget does not serve its version "v1beta1"
kind: Widget
metadata: {name: small}
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
    - name: v1beta1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object}}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
`}]},Ie={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  size: "3" # error: size must be a whole number, not the string "3"
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.toys.example}
spec:
  group: toys.example
  names: {kind: Widget, plural: widgets}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer}
---
apiVersion: toys.example/v1
kind: Widget
metadata: {name: small}
spec:
  size: 3
`}]},Ue={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  password: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str] # notice: this object has 1 encrypted value, so only the rest of it was checked
sops:
  mac: ENC[AES256_GCM,data:bWFj,iv:aXY=,tag:dGFn,type:str]
  version: 3.9.0
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  password: ZXhhbXBsZQ==
`}]},We={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web # manifest-gate: ignore builtin/invalid-nmae # warning: there is no rule "builtin/invalid-nmae" to ignore
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: slow
  mode: fast # manifest-gate: ignore yaml/duplicate-key -- our generator appends overrides
`}]},Ge={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
items: [] # error: kubectl takes an object with items for a list, and would never apply this "ConfigMap"
---
apiVersion: v1
kind: List
items:
  - web.yaml # error: this item is text, not an object
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
`}]},Be={fail:[{file:"fail.yaml",text:`apiversion: v1 # error: this manifest has "apiversion" but no apiVersion
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1 # error: this manifest has no kind
metadata:
  name: web
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
`}]},Ke={fail:[{file:".manifest-gate.yaml",text:`targets:
  - name: shop
    paths: [app]
`},{file:"app/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:"jobs/settings.yaml",text:`apiVersion: v1 # notice: this file is in none of the listed targets, so it was not checked
kind: ConfigMap
metadata:
  name: backup
`}],pass:[{file:".manifest-gate.yaml",text:`targets:
  - name: shop
    paths: [app, jobs]
`},{file:"app/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:"jobs/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: backup
`}]},Oe={fail:[{file:"debug/kustomization.yaml",text:`apiVersion: kustomize.config.k8s.io/v1alpha1 # notice: no kustomization includes this component, so it was not checked
kind: Component
resources:
  - settings.yaml
`},{file:"debug/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}],pass:[{file:"debug/kustomization.yaml",text:`apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - settings.yaml
`},{file:"debug/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`},{file:"dev/kustomization.yaml",text:`components:
  - ../debug
`}]},qe={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
data: # error: this document has no apiVersion, kind or metadata, so kubectl fails on the file
  mode: fast
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  mode: fast
`}]},Fe={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .name }} # warning: this file is a template outside any chart, so nothing in it was checked
data:
  level: {{ .level }}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: alerts
data:
  title: "{{ .Status }}"
`}]},Ye={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - port: \${PORT} # notice: the variable PORT has no value, so what depends on it here was not checked
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: scripts
data:
  start.sh: cd \${HOME}
`}]},Je={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web # manifest-gate: ignore builtin/invalid-name -- legacy # warning: there is no finding of builtin/invalid-name here to ignore
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: slow
  # manifest-gate: ignore yaml/duplicate-key -- our generator appends overrides
  mode: fast
`}]},Qe={fail:[{file:"app.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: bob # warning: the annotation "serving.knative.dev/creator" is for Knative to set, so a second apply of this file can be refused # error: serving.knative.dev/creator changes from "alice" to "bob", and it cannot change
spec:
  traffic:
    - { configurationName: web, percent: 100 }
`},{file:"before/app.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice
spec:
  traffic:
    - { configurationName: web, percent: 100 }
`}],pass:[{file:"app.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice # warning: the annotation "serving.knative.dev/creator" is for Knative to set, so a second apply of this file can be refused
spec:
  traffic:
    - { configurationName: shop, percent: 100 }
`},{file:"before/app.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice
spec:
  traffic:
    - { configurationName: web, percent: 100 }
`}]},Ze={fail:[{file:"app.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-a
    spec:
      containers:
        - name: web
          image: example.com/web:2 # error: image changes from "example.com/web:1" to "example.com/web:2", and the template keeps the name "web-a"
          readinessProbe: { tcpSocket: { port: 0 }, successThreshold: 1 }
`},{file:"before/app.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-a
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: { tcpSocket: { port: 0 }, successThreshold: 1 }
`}],pass:[{file:"app.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-b
    spec:
      containers:
        - name: web
          image: example.com/web:2
          readinessProbe: { tcpSocket: { port: 0 }, successThreshold: 1 }
`},{file:"before/app.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-a
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: { tcpSocket: { port: 0 }, successThreshold: 1 }
`}]},_e={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    serving.knative.dev/visibility: cluster-local # warning: the label "serving.knative.dev/visibility" is no longer read by Knative, so the service stays PUBLIC
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}]},Xe={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    autoscaling.knative.dev/min-scale: "1" # error: the annotation "autoscaling.knative.dev/min-scale" is not allowed on the Service itself
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "1"
    spec:
      containers:
        - image: example.com/web:1
`}]},He={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    networking.knative.dev/visibility: clusterlocal # warning: the value "clusterlocal" of "networking.knative.dev/visibility" is not "cluster-local", so the service stays PUBLIC
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}]},$e={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "5"
        autoscaling.knative.dev/max-scale: "3" # error: autoscaling.knative.dev/max-scale 3 is less than autoscaling.knative.dev/min-scale 5
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "3"
        autoscaling.knative.dev/max-scale: "5"
    spec:
      containers:
        - image: example.com/web:1
`}]},en={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: shop # error: name "shop" has no dot
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: shop.example.com
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
`}]},nn={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web.shop # error: name "web.shop" contains "."
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web-shop
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}]},an={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
          ports:
            - name: http # error: name "http" is not supported
              containerPort: 8080
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
          ports:
            - name: http1
              containerPort: 8080
`}]},tn={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
  traffic: # error: the percents of the traffic total 90, not 100
    - { revisionName: web-00001, percent: 80 }
    - { latestRevision: true, percent: 10 }
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
  traffic:
    - { revisionName: web-00001, percent: 80 }
    - { latestRevision: true, percent: 20 }
`}]},sn={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    serving.knative.dev/rollout-duration: "380" # error: the value "380" of "serving.knative.dev/rollout-duration" has no unit
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    serving.knative.dev/rollout-duration: 380s
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}]},on={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice@example.com # warning: the annotation "serving.knative.dev/creator" is for Knative to set, so a second apply of this file can be refused
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}]},rn={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  annotations:
    networking.knative.dev/visibility: cluster-local # warning: the annotation "networking.knative.dev/visibility" is read only from labels, so the service stays PUBLIC
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
  labels:
    networking.knative.dev/visibility: cluster-local
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}]},pn={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      timeoutSeconds: 900 # warning: timeoutSeconds 900 is above 600, Knative's limit as shipped
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      timeoutSeconds: 600
      containers:
        - image: example.com/web:1
`}]},mn={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-v1 # warning: a second apply is refused while the template keeps the name "web-v1", because its containers rely on defaults
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      name: web-v1
    spec:
      containers:
        - name: web
          image: example.com/web:1
          readinessProbe: { tcpSocket: {}, successThreshold: 1 }
`}]},ln={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "1"
        autoscaling.knative.dev/minScale: "2" # warning: the annotation "autoscaling.knative.dev/minScale" is not read, because "autoscaling.knative.dev/min-scale" is set too
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "2"
    spec:
      containers:
        - image: example.com/web:1
`}]},dn={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scael: "1" # warning: Knative does not know the annotation "autoscaling.knative.dev/min-scael"
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        autoscaling.knative.dev/min-scale: "1"
    spec:
      containers:
        - image: example.com/web:1
`}]},cn={fail:[{file:"fail.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        queue.sidecar.serving.knative.dev/cpu-resource-request: "1" # warning: queue.sidecar.serving.knative.dev/cpu-resource-request "1" is more than its limit "500m"
        queue.sidecar.serving.knative.dev/cpu-resource-limit: 500m
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    metadata:
      annotations:
        queue.sidecar.serving.knative.dev/cpu-resource-request: 250m
        queue.sidecar.serving.knative.dev/cpu-resource-limit: 500m
    spec:
      containers:
        - image: example.com/web:1
`}]},un={fail:[{file:"app.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not checked: there is no schema for "YurtAppSet"
metadata:
  name: web
spec:
  workload:
    workloadTemplate:
      statefulSetTemplate: # error: the template changes from deploymentTemplate to statefulSetTemplate, and a YurtAppSet keeps the kind of its workloads
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: "web:1" }] }
`},{file:"before/app.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: web
spec:
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: "web:1" }] }
`}],pass:[{file:"app.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not checked: there is no schema for "YurtAppSet"
metadata:
  name: web
spec:
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: "web:2" }] }
`},{file:"before/app.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet
metadata:
  name: web
spec:
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: "web:1" }] }
`}]},fn={fail:[{file:"app.yaml",text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: mill # error: apps.openyurt.io/nodepool changes from "plant" to "mill", and OpenYurt refuses that on a Node
`},{file:"before/app.yaml",text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: plant
`}],pass:[{file:"app.yaml",text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: plant
    site: north
`},{file:"before/app.yaml",text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: plant
`}]},bn={fail:[{file:"app.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not checked: there is no schema for "NodePool"
metadata:
  name: plant
spec:
  type: Cloud # error: type changes from "Edge" to "Cloud", and OpenYurt refuses that in a NodePool
`},{file:"before/app.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool
metadata:
  name: plant
spec: {}
`}],pass:[{file:"app.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not checked: there is no schema for "NodePool"
metadata:
  name: plant
spec:
  type: Edge
`},{file:"before/app.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool
metadata:
  name: plant
spec: {}
`}]},hn={fail:[{file:"app.yaml",text:`apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment # notice: no schema for UnitedDeployment (apps.openyurt.io/v1alpha1): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not checked: there is no schema for "UnitedDeployment"
metadata:
  name: web
spec:
  selector: { matchLabels: { app: web } }
  workloadTemplate:
    deploymentTemplate:
      metadata: { labels: { app: web } }
      spec:
        minReadySeconds: 9 # error: minReadySeconds changes from 5 to 9, and OpenYurt refuses that in the workload template
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: web, image: "web:1" }] }
  topology:
    pools:
      - name: plant
        nodeSelectorTerm:
          matchExpressions:
            - { key: site, operator: In, values: [south] } # error: values[0] changes from "north" to "south", and OpenYurt refuses that in a pool's nodeSelectorTerm
`},{file:"before/app.yaml",text:`apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment
metadata:
  name: web
spec:
  selector: { matchLabels: { app: web } }
  workloadTemplate:
    deploymentTemplate:
      metadata: { labels: { app: web } }
      spec:
        minReadySeconds: 5
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: web, image: "web:1" }] }
  topology:
    pools:
      - name: plant
        nodeSelectorTerm:
          matchExpressions:
            - { key: site, operator: In, values: [north] }
`}],pass:[{file:"app.yaml",text:`apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment # notice: no schema for UnitedDeployment (apps.openyurt.io/v1alpha1): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not checked: there is no schema for "UnitedDeployment"
metadata:
  name: web
spec:
  selector: { matchLabels: { app: web } }
  workloadTemplate:
    deploymentTemplate:
      metadata: { labels: { app: web } }
      spec:
        minReadySeconds: 5
        revisionHistoryLimit: 10
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: web, image: "web:2" }] }
  topology:
    pools:
      - name: mill
        nodeSelectorTerm:
          matchExpressions:
            - { key: site, operator: In, values: [south] }
`},{file:"before/app.yaml",text:`apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment
metadata:
  name: web
spec:
  selector: { matchLabels: { app: web } }
  workloadTemplate:
    deploymentTemplate:
      metadata: { labels: { app: web } }
      spec:
        minReadySeconds: 5
        template:
          metadata: { labels: { app: web } }
          spec: { containers: [{ name: web, image: "web:1" }] }
  topology:
    pools:
      - name: plant
        nodeSelectorTerm:
          matchExpressions:
            - { key: site, operator: In, values: [north] }
`}]},vn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    alibabacloud.com/is-edge-worker: "true" # warning: the label "alibabacloud.com/is-edge-worker" is deprecated
  containers:
    - {name: web, image: nginx}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    openyurt.io/is-edge-worker: "true"
  containers:
    - {name: web, image: nginx}
`}]},gn={fail:[{file:"fail.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          minReadySecond: 10 # warning: DeploymentSpec has no field "minReadySecond"
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx:1.27
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          minReadySeconds: 10
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx:1.27
`}]},kn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    openyurt.io/topologyKeys: topology.kubernetes.io/zone # warning: the value "topology.kubernetes.io/zone" of "openyurt.io/topologyKeys" is not one that OpenYurt knows, so traffic is not kept in the node or the pool
spec:
  ports:
    - port: 80
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    openyurt.io/topologyKeys: openyurt.io/nodepool
spec:
  ports:
    - port: 80
`}]},yn={fail:[{file:"fail.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: shop # error: label "app" is "shop" in the Pod template, but the selector needs "web"
            spec:
              containers:
                - name: web
                  image: nginx:1.27
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx:1.27
`}]},xn={fail:[{file:"fail.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
spec:
  type: Cloud
  hostNetwork: true # error: a pool of the type "Cloud" cannot have hostNetwork
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
spec:
  type: Edge
  hostNetwork: true
`}]},wn={fail:[{file:"fail.yaml",text:`apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment # notice: no schema for UnitedDeployment (apps.openyurt.io/v1alpha1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  workloadTemplate:
    deploymentTemplate:
      metadata:
        labels: {app: web}
      spec:
        replicas: 2 # error: the template cannot set replicas
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - {name: web, image: nginx}
  topology:
    pools:
      - name: hangzhou
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment # notice: no schema for UnitedDeployment (apps.openyurt.io/v1alpha1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  workloadTemplate:
    deploymentTemplate:
      metadata:
        labels: {app: web}
      spec:
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - {name: web, image: nginx}
  topology:
    pools:
      - name: hangzhou
        replicas: 2
`}]},Vn={fail:[{file:"fail.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
                apps.openyurt.io/pool-name: hangzhou # warning: the label "apps.openyurt.io/pool-name" is for OpenYurt to set
            spec:
              containers:
                - name: web
                  image: nginx:1.27
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  pools: [hangzhou]
  workload:
    workloadTemplate:
      deploymentTemplate:
        spec:
          selector:
            matchLabels: {app: web}
          template:
            metadata:
              labels:
                app: web
            spec:
              containers:
                - name: web
                  image: nginx:1.27
`}]},Cn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    svc.openyurt.io/discard: "true" # warning: the label "svc.openyurt.io/discard" is read only from annotations
spec:
  ports:
    - port: 80
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    svc.openyurt.io/discard: "true"
spec:
  ports:
    - port: 80
`}]},Pn={fail:[{file:"fail.yaml",text:`apiVersion: apps.openyurt.io/v1alpha1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1alpha1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  workloadTemplate:
    deploymentTemplate:
      metadata:
        labels: {app: web}
      spec:
        replicas: 2 # warning: the template cannot set replicas before OpenYurt 1.5
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - {name: web, image: nginx}
  topology:
    pools:
      - name: hangzhou
        nodeSelectorTerm:
          matchExpressions:
            - {key: apps.openyurt.io/nodepool, operator: In, values: [hangzhou]}
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps.openyurt.io/v1alpha1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1alpha1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  workloadTemplate:
    deploymentTemplate:
      metadata:
        labels: {app: web}
      spec:
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
              - {name: web, image: nginx}
  topology:
    pools:
      - name: hangzhou
        replicas: 2
        nodeSelectorTerm:
          matchExpressions:
            - {key: apps.openyurt.io/nodepool, operator: In, values: [hangzhou]}
`}]},Sn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: hangzhou
    apps.openyurt.io/desired-nodepool: beijing # warning: the label "apps.openyurt.io/desired-nodepool" is not read, because "apps.openyurt.io/nodepool" is set too
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: hangzhou
`}]},Rn={fail:[{file:"fail.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/nodepool: hangzou # warning: the target defines NodePools, and none is named "hangzou"
  containers:
    - {name: web, image: nginx}
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/nodepool: hangzhou
  containers:
    - {name: web, image: nginx}
`}]},Nn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/node-pool: hangzhou # warning: OpenYurt does not know the label "apps.openyurt.io/node-pool"
  containers:
    - {name: web, image: nginx}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/nodepool: hangzhou
  containers:
    - {name: web, image: nginx}
`}]},An={fail:[{file:"fail.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
spec:
  labels:
    site: West Lake # warning: label value "West Lake" contains a space
  taints:
    - key: example.com/edge
      effect: NoScheduling # warning: effect "NoScheduling" is not supported
`}],pass:[{file:"pass.yaml",text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
spec:
  labels:
    site: west-lake
  taints:
    - key: example.com/edge
      effect: NoSchedule
`}]},Dn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install # warning: this puts the object before ConfigMap settings, which is its environment
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:1.0
          envFrom:
            - configMapRef: {name: settings}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-weight: "-1"
---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    helm.sh/hook: pre-install
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:1.0
          envFrom:
            - configMapRef: {name: settings}
`}]},jn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/taxes # error: this object depends on itself: ConfigMap shop/prices \u2192 ConfigMap shop/taxes \u2192 ConfigMap shop/prices
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/prices
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/taxes
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: shop
`}]},Mn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    mia-platform.eu/apply-before-kinds: secret # warning: "secret" is not a known kind, so it does not move this object earlier
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    mia-platform.eu/apply-before-kinds: Secret
`}]},En={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: ConfigMap/taxes # warning: the dependency "ConfigMap/taxes" is not the address of an object
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: shop
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/taxes
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: shop
`}]},Tn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    argocd.argoproj.io/sync-wave: first # warning: the sync wave "first" is not a whole number, so it counts as 0
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
`}]},Ln={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop # warning: Namespace shop, which is its namespace, comes later in this file, so "kubectl apply -f" fails on an empty cluster
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
`}]},zn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/taxs # warning: the dependency "/namespaces/shop/ConfigMap/taxs" is not in this target
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: shop
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: shop
  annotations:
    config.kubernetes.io/depends-on: /namespaces/shop/ConfigMap/taxes
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: taxes
  namespace: shop
`}]},In={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        appArmorProfile:
          type: Unconfined # error: the appArmorProfile type of container "web" is "Unconfined", against the baseline level that its namespace enforces
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        appArmorProfile:
          type: RuntimeDefault
`}]},Un={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        capabilities:
          add:
            - CHOWN
            - NET_ADMIN # error: container "web" adds the capability "NET_ADMIN", against the baseline level that its namespace enforces
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        capabilities:
          add:
            - CHOWN
`}]},Wn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  hostNetwork: true # error: hostNetwork shares the node's network, against the baseline level that its namespace enforces
  containers:
    - name: web
      image: example.com/web:1.4.0
      ports:
        - containerPort: 8080
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      ports:
        - containerPort: 8080
`}]},Gn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      ports:
        - containerPort: 8080
          hostPort: 80 # error: hostPort 80 takes a port of the node, against the baseline level that its namespace enforces
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      ports:
        - containerPort: 8080
`}]},Bn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      readinessProbe:
        httpGet:
          port: 8080
          host: db.example.com # error: a probe or hook calls the host "db.example.com", against the baseline level that its namespace enforces
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      readinessProbe:
        httpGet:
          port: 8080
`}]},Kn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  hostNetwork: true # error: hostNetwork shares the node's network, against the baseline level that its namespace enforces
  securityContext:
    windowsOptions:
      hostProcess: true # error: the Pod runs as a host process, against the baseline level that its namespace enforces
  containers:
    - name: web
      image: example.com/web:1.4.0
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext:
    windowsOptions:
      hostProcess: false
  containers:
    - name: web
      image: example.com/web:1.4.0
`}]},On={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: Restricted # error: "Restricted" is not a Pod Security level
    pod-security.kubernetes.io/enforce-version: '1.30' # error: "1.30" is not a version of the Pod Security Standards
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/enforce-version: v1.30
`}]},qn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext:
    runAsNonRoot: true
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext: # error: container "web" allows privilege escalation, against the restricted level that its namespace enforces
        capabilities: {drop: [ALL]}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext:
    runAsNonRoot: true
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
`}]},Fn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        privileged: true # error: container "web" is privileged, against the baseline level that its namespace enforces
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        privileged: false
`}]},Yn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  hostUsers: false
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        procMount: Unmasked # error: container "web" has the procMount "Unmasked", against the baseline level that its namespace enforces
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  hostUsers: false
  containers:
    - name: web
      image: example.com/web:1.4.0
`}]},Jn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext: # error: container "web" may run as root, against the restricted level that its namespace enforces
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext:
    runAsNonRoot: true
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
`}]},Qn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext:
    runAsNonRoot: true
    runAsUser: 0 # error: the Pod runs as user 0, against the restricted level that its namespace enforces
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext:
    runAsNonRoot: true
    runAsUser: 65532
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
`}]},Zn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        seccompProfile:
          type: Unconfined # error: the seccompProfile type of container "web" is "Unconfined", against the baseline level that its namespace enforces
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        seccompProfile:
          type: RuntimeDefault
`}]},_n={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        seLinuxOptions:
          type: spc_t # error: container "web" sets the SELinux type "spc_t", against the baseline level that its namespace enforces
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        seLinuxOptions:
          type: container_t
`}]},Xn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext:
    sysctls:
      - name: net.core.somaxconn # error: the Pod sets the sysctl "net.core.somaxconn", against the baseline level that its namespace enforces
        value: "1024"
  containers:
    - name: web
      image: example.com/web:1.4.0
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  securityContext:
    sysctls:
      - name: net.ipv4.tcp_syncookies
        value: "1"
  containers:
    - name: web
      image: example.com/web:1.4.0
`}]},Hn={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
  volumes:
    - name: data
      hostPath: # error: volume "data" is of type hostPath, against the baseline level that its namespace enforces
        path: /var/data
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: baseline
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  containers:
    - name: web
      image: example.com/web:1.4.0
  volumes:
    - name: data
      emptyDir: {}
`}]},$n={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: team-label
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}
  validations:
    - expression: object.metadata.?labels.team.orValue('') in ['payments', 'search']
      message: the team label must name a team
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: team-label
spec:
  policyName: team-label
  validationActions: [Deny]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
  labels:
    team: nobody # error: the team label must name a team
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: team-label
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}
  validations:
    - expression: object.metadata.?labels.team.orValue('') in ['payments', 'search']
      message: the team label must name a team
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: team-label
spec:
  policyName: team-label
  validationActions: [Deny]
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
  labels:
    team: search
`}]},ea={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: team-label
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}
  validations:
    - expression: object.metadata.labels.team == namespaceObject.metadata.labels.team
      message: the team label must name a team
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: team-label
spec:
  policyName: team-label
  validationActions: [Deny]
---
apiVersion: v1
kind: ConfigMap # notice: the policy team-label was not checked for 1 object: it depends on the Namespace shop, which is not here
metadata:
  name: settings
  namespace: shop
  labels:
    team: search
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: team-label
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}
  validations:
    - expression: object.metadata.labels.team == namespaceObject.metadata.labels.team
      message: the team label must name a team
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: team-label
spec:
  policyName: team-label
  validationActions: [Deny]
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    team: search
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
  labels:
    team: search
`}]},na={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: replicas
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [Deployment] # warning: "Deployment" is no resource of the API group "apps", so it matches nothing
  validations:
    - expression: object.spec.replicas >= 2
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: replicas
spec:
  matchConstraints:
    resourceRules:
      - apiGroups: [apps]
        apiVersions: [v1]
        operations: [CREATE, UPDATE]
        resources: [deployments]
  validations:
    - expression: object.spec.replicas >= 2
`}]},aa={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: 10.96.0.50
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  clusterIP: 10.96.0.50 # error: cluster IP "10.96.0.50" is already taken by Service web
  ports: [{port: 80}]
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: 10.96.0.50
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  clusterIP: 10.96.0.51
  ports: [{port: 80}]
`}]},ta={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cats.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: cats, kind: Cat, shortNames: [ct]}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: carts.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: carts, kind: Cart, shortNames: [ct]} # error: "ct" is already a name of cats.example.com, so this CRD is never served
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: example.com/v1
kind: Cart
metadata:
  name: first
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: cats.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: cats, kind: Cat, shortNames: [ct]}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: carts.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {plural: carts, kind: Cart, shortNames: [crt]}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: example.com/v1
kind: Cart
metadata:
  name: first
`}]},sa={fail:[{file:"fail.yaml",text:`apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: normal
value: 100
globalDefault: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 1000
globalDefault: true # error: PriorityClass normal is already the global default, and a cluster can have only one
`}],pass:[{file:"pass.yaml",text:`apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: normal
value: 100
globalDefault: true
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: high
value: 1000
`}]},ia={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings # warning: ConfigMap settings is defined twice, and only the one that is applied last counts
data: {colour: blue}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast, colour: blue}
`}]},oa={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {log-level: info}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: nginx:1.27
      env:
        - name: V0
          valueFrom:
            configMapKeyRef: {name: settings, key: log_level} # warning: ConfigMap "settings" has no key "log_level"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {log-level: info}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: nginx:1.27
      env:
        - name: V0
          valueFrom:
            configMapKeyRef: {name: settings, key: log-level}
`}]},ra={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: web, port: {number: 8080}} # warning: Service "web" has no port 8080
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - {name: http, port: 80, targetPort: 8080}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  rules:
    - http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: web, port: {number: 80}}
`}]},pa={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {app: web}
spec:
  containers:
    - name: app
      image: nginx:1.27
      ports: [{name: http, containerPort: 8080}]
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: web
  ports:
    - {port: 80, targetPort: web} # warning: this leads to port "web", which the Pods of Pod web do not declare
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
  labels: {app: web}
spec:
  containers:
    - name: app
      image: nginx:1.27
      ports: [{name: http, containerPort: 8080}]
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: web
  ports:
    - {port: 80, targetPort: http}
`}]},ma={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
data: {mode: fast}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: nginx:1.27
      envFrom:
        - configMapRef: {name: web-setings} # warning: the target has no ConfigMap "web-setings", but it has "web-settings"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
data: {mode: fast}
---
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: app
      image: nginx:1.27
      envFrom:
        - configMapRef: {name: web-settings}
`}]},la={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: NodePort
  ports:
    - {port: 80, nodePort: 30080}
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  type: NodePort
  ports:
    - {port: 80, nodePort: 30080} # error: node port 30080 is already taken by Service web
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: NodePort
  ports:
    - {port: 80, nodePort: 30080}
---
apiVersion: v1
kind: Service
metadata:
  name: api
spec:
  type: NodePort
  ports:
    - {port: 80, nodePort: 30081}
`}]},da={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Secret
metadata:
  name: login
type: example.com/token
---
apiVersion: v1
kind: Secret
metadata:
  name: login # error: Secret login is already defined, and this is refused as an update: type changes from "example.com/token" to "example.com/password", but type is fixed once the Secret exists
type: example.com/password
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Secret
metadata:
  name: login
type: example.com/token
---
apiVersion: v1
kind: Secret
metadata:
  name: password
type: example.com/password
`}]},ca={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: shop
  labels: {app: frontend}
spec:
  containers:
    - name: app
      image: nginx:1.27
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: fronted # warning: the selector matches no Pods: those of Pod shop have "app: frontend", not "app: fronted"
  ports:
    - {port: 80}
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: shop
  labels: {app: frontend}
spec:
  containers:
    - name: app
      image: nginx:1.27
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: frontend
  ports:
    - {port: 80}
`}]},ua={fail:[{file:"fail.yaml",text:`apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: read
roleRef: {kind: ClusterRole, name: reader} # warning: the target has no ClusterRole "reader", but it has a Role of that name
subjects:
  - {kind: User, name: ann}
`}],pass:[{file:"pass.yaml",text:`apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: read
roleRef: {kind: Role, name: reader}
subjects:
  - {kind: User, name: ann}
`}]},fa={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ServiceAccount
metadata:
  name: runner
  namespace: shop
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: view
  namespace: shop
roleRef: {kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: runner, namespace: default} # warning: ServiceAccount "runner" is looked up in namespace "default", but the target has it in "shop"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ServiceAccount
metadata:
  name: runner
  namespace: shop
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: view
  namespace: shop
roleRef: {kind: ClusterRole, name: view}
subjects:
  - {kind: ServiceAccount, name: runner, namespace: shop}
`}]},ba={fail:[{file:"base/kustomization.yaml",text:`kind: Kustomization # warning: this kustomization has no field, and kustomize build refuses to include such a one
`},{file:"dev/kustomization.yaml",text:`resources:
  - ../base
`}],pass:[{file:"base/kustomization.yaml",text:`kind: Kustomization
resources: []
`},{file:"dev/kustomization.yaml",text:`resources:
  - ../base
`}]},ha={fail:[{file:"base/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`},{file:"dev/kustomization.yaml",text:`resources:
  - ../base/settings.yaml # warning: "../base/settings.yaml" lies outside this kustomization's directory, which Flux allows and kustomize build refuses
`}],pass:[{file:"base/kustomization.yaml",text:`resources:
  - settings.yaml
`},{file:"base/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`},{file:"dev/kustomization.yaml",text:`resources:
  - ../base
`}]},va={fail:[{file:"Chart.yaml",text:`apiVersion: v2
name: web
version: 1.0.0
dependencies:
  - name: db
    version: 1.0.0
    repository: file://database # error: the dependency "db" is in "file://database", which holds no Chart.yaml
`}],pass:[{file:"Chart.yaml",text:`apiVersion: v2
name: web
version: 1.0.0
dependencies:
  - name: db
    version: 1.0.0
`},{file:"charts/db/Chart.yaml",text:`apiVersion: v2
name: db
version: 1.0.0
`},{file:"templates/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: db
`}]},ga={fail:[{file:"Chart.yaml",text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:"templates/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ .Values.ingress.host }} # error: the template fails at .Values.ingress.host: what should hold "host" is not set
`}],pass:[{file:"Chart.yaml",text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:"templates/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ .Values.ingress.host }}
`},{file:"values.yaml",text:`ingress:
  host: example.com
`}]},ka={fail:[{file:"Chart.yaml",text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:"templates/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ required "set host" .Values.host }} # warning: the chart was not checked, because its default values are not enough: set host
`}],pass:[{file:"Chart.yaml",text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:"ci/test-values.yaml",text:`host: example.com
`},{file:"templates/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ required "set host" .Values.host }}
`}]},ya={fail:[{file:"Chart.yaml",text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:"templates/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: db
`},{file:"values.schema.json",text:`{ "$ref": "common.json", "$comment": " # notice: the values were not checked against a values.schema.json, because it refers to "common.json"
`}],pass:[{file:"Chart.yaml",text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:"templates/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: db
`},{file:"values.schema.json",text:`{ "$ref": "#/$defs/common", "$defs": { "common": { "type": "object" } } }
`}]},xa={fail:[{file:"kustomization.yaml",text:`resources:
  - settings.yaml
namePrefx: dev- # error: Kustomize has no field "namePrefx" here
`},{file:"settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}],pass:[{file:"kustomization.yaml",text:`resources:
  - settings.yaml
namePrefix: dev-
`},{file:"settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}]},wa={fail:[{file:"kustomization.yaml",text:`resources:
  - settings.yaml
  - https://example.com/platform.git//base # warning: "https://example.com/platform.git//base" is remote and the gate works offline, so this kustomization was not checked
`},{file:"settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}],pass:[{file:"kustomization.yaml",text:`resources:
  - settings.yaml
`},{file:"settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}]},Va={fail:[{file:"apps/web/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:"web.yaml",text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: web
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  sourceRef:
    kind: GitRepository
    name: flux-system
  path: ./apps/wbe # warning: what this deploys was not rendered: the path "./apps/wbe" is not in this repository
`}],pass:[{file:"apps/web/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:"web.yaml",text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: web
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  sourceRef:
    kind: GitRepository
    name: flux-system
  path: ./apps/web
`}]},Ca={fail:[{file:"fail.yaml",text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: cache
spec:
  source:
    repoURL: https://charts.example.com
    chart: redis # notice: what this deploys was not rendered: the chart "redis" comes from outside this repository
    targetRevision: 1.0.0
`}],pass:[{file:"application.yaml",text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: cache
spec:
  source:
    repoURL: https://example.com/shop/deploy.git
    path: cache
`},{file:"cache/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`}]},Pa={fail:[{file:"debug-patch.yaml",text:`apiVersion: v1 # notice: this looks like a patch and no kustomization includes it, so it was not checked
kind: ConfigMap
metadata:
  name: settings
data:
  level: debug
`},{file:"kustomization.yaml",text:`resources:
  - settings.yaml
`},{file:"settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}],pass:[{file:"debug-patch.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  level: debug
`},{file:"kustomization.yaml",text:`resources:
  - settings.yaml
patches:
  - path: debug-patch.yaml
`},{file:"settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}]},Sa={fail:[{file:"fail.yaml",text:`apiVersion: v1 # warning: v1 Endpoints is deprecated since Kubernetes 1.33
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: 192.0.2.10
    ports:
      - port: 5432
`}],pass:[{file:"pass.yaml",text:`apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: database-1
  labels:
    kubernetes.io/service-name: database
addressType: IPv4
endpoints:
  - addresses: [192.0.2.10]
ports:
  - port: 5432
`}]},Ra={fail:[{file:"fail.yaml",text:`apiVersion: resource.k8s.io/v1beta2 # warning: Kubernetes 1.34 serves resource.k8s.io/v1beta2 DeviceClass only where the API server's flags turn it on
kind: DeviceClass
metadata:
  name: gpu
spec: {}
`}],pass:[{file:"pass.yaml",text:`apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu
spec: {}
`}]},Na={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostnameOverride: shop # warning: Kubernetes 1.34 drops hostnameOverride, because the feature gate HostnameOverride is off by default
  containers:
    - name: web
      image: example.com/web:1
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostname: shop
  containers:
    - name: web
      image: example.com/web:1
`}]},Aa={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            tags:
              type: array
              items:
                type: string
                maxLenght: 20 # warning: JSONSchemaProps has no field "maxLenght", so the server drops it
`}],pass:[{file:"pass.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Widget, plural: widgets }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            tags:
              type: array
              items:
                type: string
                maxLength: 20
`}]},Da={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    limits.memory: 8GiB # error: "limits.memory" in hard is not a quantity: "8GiB"
---
apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  username: admin # error: "username" in data is not base64 text
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    limits.memory: 8Gi
---
apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  username: YWRtaW4=
`}]},ja={fail:[{file:"fail.yaml",text:`apiVersion: unknown.example.com/v1
kind: Widget # notice: no schema for Widget (unknown.example.com/v1): only the metadata of its 1 object was checked
metadata:
  name: small
spec:
  size: 1
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: small
data:
  size: "1"
`}]},Ma={fail:[{file:"fail.yaml",text:`apiVersion: policy/v1beta1 # error: policy/v1beta1 PodDisruptionBudget was removed in Kubernetes 1.25
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
`}],pass:[{file:"pass.yaml",text:`apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
`}]},Ea={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: nginx:1.27
      imagePullPolcy: Always # error: Container has no field "imagePullPolcy"
      resources:
      limits: # error: Container has no field "limits"
        memory: 128Mi
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: nginx:1.27
      imagePullPolicy: Always
      resources:
        limits:
          memory: 128Mi
`}]},Ta={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Configmap # error: Kubernetes 1.34 serves no kind "Configmap" in v1
metadata:
  name: settings
---
apiVersion: v1 # error: Kubernetes 1.34 does not serve Role in "v1"
kind: Role
metadata:
  name: reader
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
`}]},La={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Binding # warning: Binding is a request that the server answers and does not store
metadata:
  name: web
target:
  kind: Node
  name: node-1
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeName: node-1
  containers:
    - name: web
      image: nginx:1.27
`}]},za={fail:[{file:"fail.yaml",text:`# kubernetes-version: 1.99
apiVersion: v1 # notice: Kubernetes 1.99 is newer than the gate knows: it judges as for 1.36, and only warns of unknown fields and kinds
kind: ConfigMap
metadata:
  name: settings
compressed: true # warning: ConfigMap has no field "compressed" up to Kubernetes 1.36
`}],pass:[{file:"pass.yaml",text:`# kubernetes-version: 1.99
apiVersion: v1 # notice: Kubernetes 1.99 is newer than the gate knows: it judges as for 1.36, and only warns of unknown fields and kinds
kind: ConfigMap
metadata:
  name: settings
immutable: true
`}]},Ia={fail:[{file:"fail.yaml",text:`# kubernetes-version: 1.99
apiVersion: apps/v1 # notice: Kubernetes 1.99 is newer than the gate knows: it judges as for 1.36, and only warns of unknown fields and kinds
kind: FleetSet # warning: no release up to Kubernetes 1.36 serves "FleetSet" in apps/v1 # notice: no schema for FleetSet (apps/v1): only the metadata of its 1 object was checked
metadata:
  name: web
`}],pass:[{file:"pass.yaml",text:`# kubernetes-version: 1.99
apiVersion: v1 # notice: Kubernetes 1.99 is newer than the gate knows: it judges as for 1.36, and only warns of unknown fields and kinds
kind: Namespace
metadata:
  name: shop
`}]},Ua={fail:[{file:"fail.yaml",text:`# kubernetes-version: 1.36
apiVersion: v1 # notice: the checks for Kubernetes 1.36 were not verified against a server
kind: Namespace
metadata:
  name: shop
`}],pass:[{file:"pass.yaml",text:`# kubernetes-version: 1.34
apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}]},Wa={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    version: 1.10 # error: "version" in labels must be a string, not the number 1.1
spec:
  containers:
    - name: web
      image: nginx:1.27
      env:
        - name: DEBUG
          value: yes # error: value must be a string, not the boolean true
      ports:
        - containerPort: "80" # error: containerPort must be a whole number, not the string "80"
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Pod
metadata:
  name: web
  labels:
    version: "1.10"
spec:
  containers:
    - name: web
      image: nginx:1.27
      env:
        - name: DEBUG
          value: "yes"
      ports:
        - containerPort: 80
`}]},Ga={fail:[{file:"app.yaml",text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 10 # error: size changes from 20 to 10, which breaks a rule: a disk cannot shrink
`},{file:"before/app.yaml",text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 20
`},{file:"before/crd.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Disk, plural: disks }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              x-kubernetes-validations:
                - rule: self >= oldSelf
                  message: a disk cannot shrink
`},{file:"crd.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Disk, plural: disks }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              x-kubernetes-validations:
                - rule: self >= oldSelf
                  message: a disk cannot shrink
`}],pass:[{file:"app.yaml",text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 30
`},{file:"before/app.yaml",text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 20
`},{file:"before/crd.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Disk, plural: disks }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              x-kubernetes-validations:
                - rule: self >= oldSelf
                  message: a disk cannot shrink
`},{file:"crd.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Disk, plural: disks }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
              x-kubernetes-validations:
                - rule: self >= oldSelf
                  message: a disk cannot shrink
`}]},Ba={fail:[{file:"app.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: debug # error: level changes from "info" to "debug", but the stored ConfigMap is immutable
`},{file:"before/app.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: info
`}],pass:[{file:"app.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings-2
immutable: true
data:
  level: debug
`},{file:"before/app.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: info
`}]},Ka={fail:[{file:"app.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
      tier: front # error: tier is added as "front", but spec.selector is fixed once the Deployment exists
  template:
    metadata:
      labels:
        app: web
        tier: front
    spec:
      containers:
        - name: web
          image: example.com/web:1
`},{file:"before/app.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`}],pass:[{file:"app.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
        tier: front
    spec:
      containers:
        - name: web
          image: example.com/web:1
`},{file:"before/app.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`}]},Oa={fail:[{file:"app.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {name: converter, namespace: pottery}
        caBundle: Cg== # warning: caBundle holds no certificate in PEM form, so the CRD is not served # error: caBundle holds no certificate in PEM form, which the server refuses once the CRD exists
`},{file:"before/app.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
`}],pass:[{file:"app.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig:
        service: {name: converter, namespace: pottery}
`},{file:"before/app.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
`}]},qa={fail:[{file:"app.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: web
spec:
  serviceName: web
  updateStrategy:
    type: OnDelete # error: type changes from "RollingUpdate" to "OnDelete", but the stored default for rollingUpdate stays, and is refused beside it
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`},{file:"before/app.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: web
spec:
  serviceName: web
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`}],pass:[{file:"app.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: web
spec:
  serviceName: web
  updateStrategy:
    type: OnDelete
    rollingUpdate: null
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`},{file:"before/app.yaml",text:`apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: web
spec:
  serviceName: web
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`}]},Fa={fail:[{file:"app.yaml",text:`apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-1
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:2 # warning: image changes from "migrate:1" to "migrate:2", but spec.template is fixed once the Job exists
`},{file:"before/app.yaml",text:`apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-1
spec:
  backoffLimit: -1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:1
`}],pass:[{file:"app.yaml",text:`apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-2
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:2
`},{file:"before/app.yaml",text:`apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-1
spec:
  backoffLimit: -1
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: migrate:1
`}]},Ya={fail:[{file:"app.yaml",text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: null # error: size changes to null, which its schema does not allow and server-side apply refuses
`},{file:"before/app.yaml",text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 10
`},{file:"before/crd.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Disk, plural: disks }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
`},{file:"crd.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Disk, plural: disks }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
`}],pass:[{file:"app.yaml",text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
`},{file:"before/app.yaml",text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 10
`},{file:"before/crd.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Disk, plural: disks }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
`},{file:"crd.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: disks.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Disk, plural: disks }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            size:
              type: integer
`}]},Ja={fail:[{file:"app.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - name: v1 # error: version "v1beta1" is gone from spec.versions, but the CRD's objects are stored in it
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object}}
`},{file:"before/app.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object}}
`}],pass:[{file:"app.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - name: v1beta1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object}}
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object}}
`},{file:"before/app.yaml",text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object}}
`}]},Qa={fail:[{file:"app.yaml",text:`apiVersion: v1 # warning: the change removes Namespace shop, and pruning that deletes everything in it
kind: Namespace
metadata:
  name: store
`},{file:"before/app.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}],pass:[{file:"app.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Namespace
metadata:
  name: store
`},{file:"before/app.yaml",text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}]},Za={fail:[{file:"app.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  strategy:
    type: Recreate # warning: type changes from "RollingUpdate" to "Recreate", but the stored default for rollingUpdate stays, and makes server-side apply fail
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`},{file:"before/app.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`}],pass:[{file:"app.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`},{file:"before/app.yaml",text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
        - name: web
          image: example.com/web:1
`}]},_a={fail:[{file:"app.yaml",text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10G # error: storage changes from "10Gi" to "10G", but a claim cannot shrink
`},{file:"before/app.yaml",text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
`}],pass:[{file:"app.yaml",text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 20Gi
`},{file:"before/app.yaml",text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
`}]},Xa={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  replicas: 0
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [configmaps]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard, kube-system]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop} # warning: this object needs webhook "check.example.com", whose backend, Deployment guard/guard, has no replicas
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  replicas: 1
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [configmaps]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard, kube-system]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: shop}
`}]},Ha={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com # warning: webhook "check.example.com" fails closed and intercepts pods in kube-system, so its outage can stop the cluster's own components
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard]}
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard, kube-system]}
`}]},$a={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com # warning: webhook "check.example.com" fails closed and intercepts the Pods of its own backend, Deployment guard/guard, so while it is down nothing can start to replace it
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}
---
apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [""]
        apiVersions: [v1]
        resources: [pods]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard, kube-system]}
---
apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
`}]},et={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: ["*"]
        apiVersions: [v1]
        resources: ["*"] # warning: webhook "check.example.com" intercepts every resource, so while it is down those requests are refused
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard, kube-system]}
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: ["*"]
        apiVersions: [v1]
        resources: ["*"]
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: [guard, kube-system]}
    objectSelector:
      matchExpressions: [{key: example.com/managed, operator: Exists}]
`}]},nt={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard, port: 9443} # warning: the webhook calls port 9443, which Service "guard" has only as a targetPort
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: [widgets]
---
apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard, port: 443}
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: [widgets]
---
apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
`}]},at={fail:[{file:"fail.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: gaurd} # warning: the webhook calls Service "gaurd" in "guard", which the target does not define
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: [widgets]
---
apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
`}],pass:[{file:"pass.yaml",text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: guard
webhooks:
  - name: check.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig:
      service: {namespace: guard, name: guard}
    rules:
      - operations: [CREATE]
        apiGroups: [example.com]
        apiVersions: [v1]
        resources: [widgets]
---
apiVersion: v1
kind: Service
metadata: {name: guard, namespace: guard}
spec:
  selector: {app: guard}
  ports: [{port: 443, targetPort: 9443}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: guard, namespace: guard}
spec:
  selector:
    matchLabels: {app: guard}
  template:
    metadata:
      labels: {app: guard}
    spec:
      containers: [{name: guard, image: guard}]
`}]},tt={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app: web
  labels: # warning: key "labels" is written again, and kubectl keeps only the last value
    team: shop
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app: web
    team: shop
`}]},st={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: \xA0fast # warning: a no-break space (U+00A0) stands here, which YAML reads as text and not as a space
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: fast
`}]},it={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
...
apiVersion: v1 # warning: kubectl ignores everything between the ... above and the next ---
kind: ConfigMap
metadata:
  name: worker
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: worker
`}]},ot={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
apiVersion: v1 # error: another object starts here with nothing to part it from the one above, which kubectl never applies
kind: ConfigMap
metadata:
  name: worker
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: worker
`}]},rt={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: &common
    team: shop
    tier: front
data:
  tier: back # warning: the value of key "tier" is dropped, because kubectl lets the << after it override it
  <<: *common
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: &common
    team: shop
    tier: front
data:
  <<: *common
  tier: back
`}]},pt={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  greeting: Note: we open at nine # error: the value holds a colon that YAML takes for the end of another key
`}],pass:[{file:"pass.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  greeting: "Note: we open at nine"
`}]},mt={"builtin/ambiguous-address":a,"builtin/conflicting-ports":t,"builtin/costly-expression":s,"builtin/deprecated-annotation":i,"builtin/deprecated-field":o,"builtin/deprecated-node-label":r,"builtin/discouraged-name":p,"builtin/duplicate-entry":m,"builtin/erased-on-reapply":l,"builtin/exported-metadata":d,"builtin/fractional-bytes":c,"builtin/ineffective-field":u,"builtin/invalid-annotation":f,"builtin/invalid-api-service":b,"builtin/invalid-autoscaler":h,"builtin/invalid-certificate-request":v,"builtin/invalid-config-map":g,"builtin/invalid-controller-revision":k,"builtin/invalid-crd":y,"builtin/invalid-cron-job":x,"builtin/invalid-csi-driver":w,"builtin/invalid-csi-node":V,"builtin/invalid-csi-storage-capacity":C,"builtin/invalid-daemon-set":P,"builtin/invalid-deployment":S,"builtin/invalid-device-class":R,"builtin/invalid-disruption-budget":N,"builtin/invalid-endpoint-slice":A,"builtin/invalid-endpoints":D,"builtin/invalid-event":j,"builtin/invalid-expression":M,"builtin/invalid-flow-schema":E,"builtin/invalid-ingress":T,"builtin/invalid-ingress-class":L,"builtin/invalid-ip-address":z,"builtin/invalid-job":I,"builtin/invalid-label":U,"builtin/invalid-lease":W,"builtin/invalid-limit-range":G,"builtin/invalid-metadata":B,"builtin/invalid-mutating-policy":K,"builtin/invalid-name":O,"builtin/invalid-namespace":q,"builtin/invalid-network-policy":F,"builtin/invalid-node":Y,"builtin/invalid-persistent-volume":J,"builtin/invalid-pod":Q,"builtin/invalid-policy-binding":Z,"builtin/invalid-priority-class":_,"builtin/invalid-priority-level":X,"builtin/invalid-replica-set":H,"builtin/invalid-replication-controller":$,"builtin/invalid-resource-claim":ee,"builtin/invalid-resource-quota":ne,"builtin/invalid-resource-slice":ae,"builtin/invalid-role":te,"builtin/invalid-role-binding":se,"builtin/invalid-runtime-class":ie,"builtin/invalid-secret":oe,"builtin/invalid-service":re,"builtin/invalid-service-cidr":pe,"builtin/invalid-stateful-set":me,"builtin/invalid-storage-class":le,"builtin/invalid-validating-policy":de,"builtin/invalid-volume-attachment":ce,"builtin/invalid-volume-attributes-class":ue,"builtin/invalid-volume-claim":fe,"builtin/invalid-webhook-configuration":be,"builtin/near-storage-limit":he,"builtin/object-too-large":ve,"builtin/overlapping-paths":ge,"builtin/priority-without-class":ke,"builtin/too-large-to-apply":ye,"builtin/unknown-format":xe,"builtin/unknown-port-name":we,"builtin/unusable-ca-bundle":Ve,"builtin/unusable-claim-template":Ce,"builtin/unusable-cron-job-name":Pe,"builtin/unusable-pod-template":Se,"builtin/unusable-stateful-set-name":Re,"builtin/unusable-tls-secret":Ne,"builtin/unusual-node-port":Ae,"crd/deprecated-version":De,"crd/failed-rule":je,"crd/invalid-value":Me,"crd/misspelt-kind":Ee,"crd/unknown-field":Te,"crd/unknown-kind":Le,"crd/unserved-version":ze,"crd/wrong-type":Ie,"gate/encrypted-value":Ue,"gate/invalid-ignore":We,"gate/invalid-list":Ge,"gate/missing-type":Be,"gate/not-in-target":Ke,"gate/not-rendered":Oe,"gate/stray-document":qe,"gate/unrendered-template":Fe,"gate/unresolved-placeholder":Ye,"gate/unused-ignore":Je,"knative/changed-author":Qe,"knative/changed-revision":Ze,"knative/deprecated-key":_e,"knative/forbidden-key":Xe,"knative/ineffective-value":He,"knative/invalid-autoscaling":$e,"knative/invalid-domain-mapping":en,"knative/invalid-name":nn,"knative/invalid-revision":an,"knative/invalid-traffic":tn,"knative/invalid-value":sn,"knative/managed-key":on,"knative/misplaced-key":rn,"knative/needs-cluster-setting":pn,"knative/refused-second-apply":mn,"knative/shadowed-key":ln,"knative/unknown-key":dn,"knative/unusable-queue-resources":cn,"openyurt/changed-app-set":un,"openyurt/changed-node":fn,"openyurt/changed-node-pool":bn,"openyurt/changed-united-deployment":hn,"openyurt/deprecated-key":vn,"openyurt/ignored-field":gn,"openyurt/ineffective-value":kn,"openyurt/invalid-app-set":yn,"openyurt/invalid-node-pool":xn,"openyurt/invalid-united-deployment":wn,"openyurt/managed-key":Vn,"openyurt/misplaced-key":Cn,"openyurt/release-dependent-field":Pn,"openyurt/shadowed-key":Sn,"openyurt/undefined-pool":Rn,"openyurt/unknown-key":Nn,"openyurt/unusable-node-pool":An,"order/before-prerequisite":Dn,"order/dependency-cycle":jn,"order/invalid-apply-before":Mn,"order/invalid-depends-on":En,"order/invalid-wave":Tn,"order/misordered-file":Ln,"order/missing-dependency":zn,"pod-security/apparmor":In,"pod-security/capabilities":Un,"pod-security/host-namespaces":Wn,"pod-security/host-ports":Gn,"pod-security/host-probes":Bn,"pod-security/host-process":Kn,"pod-security/invalid-label":On,"pod-security/privilege-escalation":qn,"pod-security/privileged":Fn,"pod-security/proc-mount":Yn,"pod-security/run-as-non-root":Jn,"pod-security/run-as-user":Qn,"pod-security/seccomp":Zn,"pod-security/selinux":_n,"pod-security/sysctls":Xn,"pod-security/volume-types":Hn,"policy/NAME":$n,"policy/not-checked":ea,"policy/unknown-resource":na,"refs/cluster-ip-conflict":aa,"refs/crd-name-conflict":ta,"refs/default-priority-conflict":sa,"refs/duplicate-object":ia,"refs/missing-key":oa,"refs/missing-port":ra,"refs/missing-target-port":pa,"refs/misspelt-name":ma,"refs/node-port-conflict":la,"refs/refused-duplicate":da,"refs/unmatched-selector":ca,"refs/wrong-kind":ua,"refs/wrong-namespace":fa,"render/empty-base":ba,"render/file-outside-kustomization":ha,"render/helm-dependency":va,"render/helm-error":ga,"render/helm-missing-value":ka,"render/helm-schema-skipped":ya,"render/kustomize-error":xa,"render/kustomize-skipped":wa,"render/missing-path":Va,"render/not-followed":Ca,"render/unused-patch":Pa,"schema/deprecated-api":Sa,"schema/disabled-api":Ra,"schema/disabled-field":Na,"schema/ignored-field":Aa,"schema/invalid-format":Da,"schema/missing-schema":ja,"schema/removed-api":Ma,"schema/unknown-field":Ea,"schema/unknown-kind":Ta,"schema/unstored-kind":La,"schema/unverified-field":za,"schema/unverified-kind":Ia,"schema/unverified-release":Ua,"schema/wrong-type":Wa,"update/failed-transition-rule":Ga,"update/immutable-data":Ba,"update/immutable-field":Ka,"update/invalid-ca-bundle":Oa,"update/leftover-default":qa,"update/may-be-refused":Fa,"update/nulled-field":Ya,"update/removed-stored-version":Ja,"update/risky-removal":Qa,"update/server-side-leftover":Za,"update/shrunk-claim":_a,"webhook/backend-not-ready":Xa,"webhook/blocks-kube-system":Ha,"webhook/blocks-own-backend":$a,"webhook/matches-everything":et,"webhook/missing-port":nt,"webhook/missing-service":at,"yaml/duplicate-key":tt,"yaml/invisible-character":st,"yaml/lost-document":it,"yaml/lost-object":ot,"yaml/merge-override":rt,"yaml/syntax-error":pt};export{a as"builtin/ambiguous-address",t as"builtin/conflicting-ports",s as"builtin/costly-expression",i as"builtin/deprecated-annotation",o as"builtin/deprecated-field",r as"builtin/deprecated-node-label",p as"builtin/discouraged-name",m as"builtin/duplicate-entry",l as"builtin/erased-on-reapply",d as"builtin/exported-metadata",c as"builtin/fractional-bytes",u as"builtin/ineffective-field",f as"builtin/invalid-annotation",b as"builtin/invalid-api-service",h as"builtin/invalid-autoscaler",v as"builtin/invalid-certificate-request",g as"builtin/invalid-config-map",k as"builtin/invalid-controller-revision",y as"builtin/invalid-crd",x as"builtin/invalid-cron-job",w as"builtin/invalid-csi-driver",V as"builtin/invalid-csi-node",C as"builtin/invalid-csi-storage-capacity",P as"builtin/invalid-daemon-set",S as"builtin/invalid-deployment",R as"builtin/invalid-device-class",N as"builtin/invalid-disruption-budget",A as"builtin/invalid-endpoint-slice",D as"builtin/invalid-endpoints",j as"builtin/invalid-event",M as"builtin/invalid-expression",E as"builtin/invalid-flow-schema",T as"builtin/invalid-ingress",L as"builtin/invalid-ingress-class",z as"builtin/invalid-ip-address",I as"builtin/invalid-job",U as"builtin/invalid-label",W as"builtin/invalid-lease",G as"builtin/invalid-limit-range",B as"builtin/invalid-metadata",K as"builtin/invalid-mutating-policy",O as"builtin/invalid-name",q as"builtin/invalid-namespace",F as"builtin/invalid-network-policy",Y as"builtin/invalid-node",J as"builtin/invalid-persistent-volume",Q as"builtin/invalid-pod",Z as"builtin/invalid-policy-binding",_ as"builtin/invalid-priority-class",X as"builtin/invalid-priority-level",H as"builtin/invalid-replica-set",$ as"builtin/invalid-replication-controller",ee as"builtin/invalid-resource-claim",ne as"builtin/invalid-resource-quota",ae as"builtin/invalid-resource-slice",te as"builtin/invalid-role",se as"builtin/invalid-role-binding",ie as"builtin/invalid-runtime-class",oe as"builtin/invalid-secret",re as"builtin/invalid-service",pe as"builtin/invalid-service-cidr",me as"builtin/invalid-stateful-set",le as"builtin/invalid-storage-class",de as"builtin/invalid-validating-policy",ce as"builtin/invalid-volume-attachment",ue as"builtin/invalid-volume-attributes-class",fe as"builtin/invalid-volume-claim",be as"builtin/invalid-webhook-configuration",he as"builtin/near-storage-limit",ve as"builtin/object-too-large",ge as"builtin/overlapping-paths",ke as"builtin/priority-without-class",ye as"builtin/too-large-to-apply",xe as"builtin/unknown-format",we as"builtin/unknown-port-name",Ve as"builtin/unusable-ca-bundle",Ce as"builtin/unusable-claim-template",Pe as"builtin/unusable-cron-job-name",Se as"builtin/unusable-pod-template",Re as"builtin/unusable-stateful-set-name",Ne as"builtin/unusable-tls-secret",Ae as"builtin/unusual-node-port",De as"crd/deprecated-version",je as"crd/failed-rule",Me as"crd/invalid-value",Ee as"crd/misspelt-kind",Te as"crd/unknown-field",Le as"crd/unknown-kind",ze as"crd/unserved-version",Ie as"crd/wrong-type",mt as default,Ue as"gate/encrypted-value",We as"gate/invalid-ignore",Ge as"gate/invalid-list",Be as"gate/missing-type",Ke as"gate/not-in-target",Oe as"gate/not-rendered",qe as"gate/stray-document",Fe as"gate/unrendered-template",Ye as"gate/unresolved-placeholder",Je as"gate/unused-ignore",Qe as"knative/changed-author",Ze as"knative/changed-revision",_e as"knative/deprecated-key",Xe as"knative/forbidden-key",He as"knative/ineffective-value",$e as"knative/invalid-autoscaling",en as"knative/invalid-domain-mapping",nn as"knative/invalid-name",an as"knative/invalid-revision",tn as"knative/invalid-traffic",sn as"knative/invalid-value",on as"knative/managed-key",rn as"knative/misplaced-key",pn as"knative/needs-cluster-setting",mn as"knative/refused-second-apply",ln as"knative/shadowed-key",dn as"knative/unknown-key",cn as"knative/unusable-queue-resources",un as"openyurt/changed-app-set",fn as"openyurt/changed-node",bn as"openyurt/changed-node-pool",hn as"openyurt/changed-united-deployment",vn as"openyurt/deprecated-key",gn as"openyurt/ignored-field",kn as"openyurt/ineffective-value",yn as"openyurt/invalid-app-set",xn as"openyurt/invalid-node-pool",wn as"openyurt/invalid-united-deployment",Vn as"openyurt/managed-key",Cn as"openyurt/misplaced-key",Pn as"openyurt/release-dependent-field",Sn as"openyurt/shadowed-key",Rn as"openyurt/undefined-pool",Nn as"openyurt/unknown-key",An as"openyurt/unusable-node-pool",Dn as"order/before-prerequisite",jn as"order/dependency-cycle",Mn as"order/invalid-apply-before",En as"order/invalid-depends-on",Tn as"order/invalid-wave",Ln as"order/misordered-file",zn as"order/missing-dependency",In as"pod-security/apparmor",Un as"pod-security/capabilities",Wn as"pod-security/host-namespaces",Gn as"pod-security/host-ports",Bn as"pod-security/host-probes",Kn as"pod-security/host-process",On as"pod-security/invalid-label",qn as"pod-security/privilege-escalation",Fn as"pod-security/privileged",Yn as"pod-security/proc-mount",Jn as"pod-security/run-as-non-root",Qn as"pod-security/run-as-user",Zn as"pod-security/seccomp",_n as"pod-security/selinux",Xn as"pod-security/sysctls",Hn as"pod-security/volume-types",$n as"policy/NAME",ea as"policy/not-checked",na as"policy/unknown-resource",aa as"refs/cluster-ip-conflict",ta as"refs/crd-name-conflict",sa as"refs/default-priority-conflict",ia as"refs/duplicate-object",oa as"refs/missing-key",ra as"refs/missing-port",pa as"refs/missing-target-port",ma as"refs/misspelt-name",la as"refs/node-port-conflict",da as"refs/refused-duplicate",ca as"refs/unmatched-selector",ua as"refs/wrong-kind",fa as"refs/wrong-namespace",ba as"render/empty-base",ha as"render/file-outside-kustomization",va as"render/helm-dependency",ga as"render/helm-error",ka as"render/helm-missing-value",ya as"render/helm-schema-skipped",xa as"render/kustomize-error",wa as"render/kustomize-skipped",Va as"render/missing-path",Ca as"render/not-followed",Pa as"render/unused-patch",Sa as"schema/deprecated-api",Ra as"schema/disabled-api",Na as"schema/disabled-field",Aa as"schema/ignored-field",Da as"schema/invalid-format",ja as"schema/missing-schema",Ma as"schema/removed-api",Ea as"schema/unknown-field",Ta as"schema/unknown-kind",La as"schema/unstored-kind",za as"schema/unverified-field",Ia as"schema/unverified-kind",Ua as"schema/unverified-release",Wa as"schema/wrong-type",Ga as"update/failed-transition-rule",Ba as"update/immutable-data",Ka as"update/immutable-field",Oa as"update/invalid-ca-bundle",qa as"update/leftover-default",Fa as"update/may-be-refused",Ya as"update/nulled-field",Ja as"update/removed-stored-version",Qa as"update/risky-removal",Za as"update/server-side-leftover",_a as"update/shrunk-claim",Xa as"webhook/backend-not-ready",Ha as"webhook/blocks-kube-system",$a as"webhook/blocks-own-backend",et as"webhook/matches-everything",nt as"webhook/missing-port",at as"webhook/missing-service",tt as"yaml/duplicate-key",st as"yaml/invisible-character",it as"yaml/lost-document",ot as"yaml/lost-object",rt as"yaml/merge-override",pt as"yaml/syntax-error"};
