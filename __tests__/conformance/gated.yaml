# These use what is behind a feature gate in 1.34, and on by default in a later release.
apiVersion: v1
kind: Pod
metadata: { name: gated }
spec:
  hostnameOverride: till.shop.example
  restartPolicy: Never
  securityContext: { seLinuxChangePolicy: MountOption }
  hostAliases:
    - { ip: 192.0.2.7, hostnames: [till] }
  dnsConfig: { nameservers: [192.0.2.53] }
  initContainers:
    - name: prepare
      image: example.com/prepare:1
      restartPolicy: OnFailure
      restartPolicyRules:
        - { action: Restart, exitCodes: { operator: NotIn, values: [0, 1] } }
      volumeMounts:
        - { name: settings, mountPath: /settings }
  containers:
    - name: till
      image: example.com/till:1
      restartPolicy: Never
      restartPolicyRules:
        - { action: Restart, exitCodes: { operator: In, values: [42] } }
      env:
        - name: CURRENCY
          valueFrom:
            fileKeyRef: { volumeName: settings, path: till/env, key: CURRENCY, optional: true }
      volumeMounts:
        - { name: prices, mountPath: /prices, subPath: today }
        - { name: identity, mountPath: /identity }
  volumes:
    - { name: settings, emptyDir: {} }
    - name: prices
      image: { reference: example.com/prices:1, pullPolicy: IfNotPresent }
    - name: identity
      projected:
        sources:
          - clusterTrustBundle: { name: "example.com:shop:roots", path: roots.pem, optional: true }
          - clusterTrustBundle:
              signerName: example.com/bank
              labelSelector: { matchLabels: { use: payments } }
              path: bank.pem
          - podCertificate:
              signerName: example.com/shop
              keyType: ED25519
              maxExpirationSeconds: 7200
              keyPath: till.key
              certificateChainPath: till.crt
          - podCertificate: { signerName: kubernetes.io/tills, keyType: RSA4096, credentialBundlePath: bundle.pem }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: gated }
spec:
  serviceName: 24-hours
  selector: { matchLabels: { app: stock } }
  updateStrategy:
    type: RollingUpdate
    rollingUpdate: { partition: 1, maxUnavailable: 25% }
  template:
    metadata: { labels: { app: stock } }
    spec:
      containers:
        - name: stock
          image: example.com/stock:1
          env:
            - name: STORE
              valueFrom:
                fileKeyRef: { volumeName: settings, path: env, key: STORE }
          volumeMounts:
            - { name: catalogue, mountPath: /catalogue }
      volumes:
        - { name: settings }
        - name: catalogue
          image: { reference: example.com/catalogue }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: gated }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: packer }
  minReplicas: 0
  maxReplicas: 3
  metrics:
    - type: External
      external:
        metric: { name: orders }
        target: { type: Value, value: "5" }
  behavior:
    scaleUp: { tolerance: 50m }
    scaleDown: { tolerance: "0.2" }
---
apiVersion: v1
kind: Service
metadata:
  name: 24-hours
  annotations: { service.beta.kubernetes.io/load-balancer-source-ranges: "192.0.2.0/24, 198.51.100.0/25" }
spec:
  type: LoadBalancer
  externalIPs: [192.0.2.9]
  ports: [{ port: 80 }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: gated }
spec:
  defaultBackend:
    service: { name: 24-hours, port: { number: 80 } }
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: gated.example.com }
spec: { nodeAllocatableUpdatePeriodSeconds: 10 }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gated }
spec: { extendedResourceName: example.com/gpu }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: gated }
spec:
  devices:
    requests:
      - name: link
        exactly:
          deviceClassName: nic.example.com
          count: 2
          capacity: { requests: { bandwidth: 1G } }
          tolerations:
            - { key: example.com/worn, operator: Equal, value: slightly, effect: NoExecute, tolerationSeconds: 60 }
      - name: card
        firstAvailable:
          - name: shared
            deviceClassName: gpu.example.com
            capacity: { requests: { example.com/memory: 4Gi } }
    constraints:
      - { requests: [link], distinctAttribute: example.com/port }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: gated }
spec:
  driver: gpu.example.com
  pool: { name: rack, generation: 1, resourceSliceCount: 1 }
  perDeviceNodeSelection: true
  sharedCounters:
    - name: card
      counters: { memory: { value: 16Gi } }
  devices:
    - name: half
      nodeName: node-1
      consumesCounters:
        - counterSet: card
          counters: { memory: { value: 8Gi } }
      taints:
        - { key: example.com/worn, value: slightly, effect: NoSchedule }
      bindsToNode: true
      bindingConditions: [example.com/attached]
      bindingFailureConditions: [example.com/lost]
    - name: link
      allNodes: true
      allowMultipleAllocations: true
      capacity:
        bandwidth:
          value: "100"
          requestPolicy:
            default: "20"
            validRange: { min: "10", max: "90", step: "10" }
        queues:
          value: "8"
          requestPolicy: { default: "2", validValues: ["1", "2", "4"] }
