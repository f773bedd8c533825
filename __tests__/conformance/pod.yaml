apiVersion: v1
kind: Pod
metadata:
  name: resolver
  annotations:
    controller.kubernetes.io/pod-deletion-cost: "-5"
    scheduler.alpha.kubernetes.io/tolerations: '[{"key": "spot", "operator": "Exists"}]'
spec:
  containers: [{ name: app, image: example.com/app }]
  restartPolicy: OnFailure
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 5
  hostname: resolver
  subdomain: tools
  hostnameOverride: resolver.example.com
  setHostnameAsFQDN: false
  dnsPolicy: None
  dnsConfig:
    nameservers: [192.0.2.1, "2001:db8::1", 192.0.2.3]
    searches: [tools.example.com, example.com.]
    options: [{ name: ndots, value: "2" }, { name: edns0 }]
  hostAliases: [{ ip: 192.0.2.7, hostnames: [db, db.example.com] }]
  serviceAccountName: resolver
  automountServiceAccountToken: false
  enableServiceLinks: false
  imagePullSecrets: [{ name: registry }]
  readinessGates: [{ conditionType: example.com/registered }]
  runtimeClassName: sandbox
  nodeName: node-1
---
apiVersion: v1
kind: Pod
metadata: { name: placed }
spec:
  containers: [{ name: app, image: "example.com/app:latest" }]
  restartPolicy: Never
  dnsPolicy: Default
  serviceAccount: placed
  schedulerName: packer
  priorityClassName: batch
  priority: 10
  preemptionPolicy: Never
  schedulingGates: [{ name: example.com/quota }, { name: budget }]
  nodeSelector: { disk: ssd }
  tolerations:
    - { key: example.com/team, operator: Equal, value: shop, effect: NoSchedule }
    - { key: draining, operator: Exists, effect: NoExecute, tolerationSeconds: 30 }
    - { operator: Exists, effect: PreferNoSchedule }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - { key: zone, operator: In, values: [a, b] }
              - { key: cores, operator: Gt, values: ["4"] }
              - { key: retired, operator: DoesNotExist }
          - matchFields: [{ key: metadata.name, operator: NotIn, values: [node-9] }]
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          preference:
            matchExpressions:
              - { key: age, operator: Lt, values: ["3"] }
              - { key: fast, operator: Exists }
              - { key: zone, operator: NotIn, values: [b] }
            matchFields: [{ key: metadata.name, operator: In, values: [node-1] }]
---
apiVersion: v1
kind: Pod
metadata: { name: spread, labels: { app: shop, track: stable, tenant: blue } }
spec:
  containers: [{ name: app, image: "example.com/app:1" }]
  preemptionPolicy: PreemptLowerPriority
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: zone
          labelSelector: { matchLabels: { app: cache } }
          matchLabelKeys: [track]
          mismatchLabelKeys: [tenant]
          namespaces: [shop]
          namespaceSelector: { matchLabels: { team: shop } }
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 1
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector: { matchExpressions: [{ key: app, operator: In, values: [shop] }] }
            matchLabelKeys: [track, absent]
  topologySpreadConstraints:
    - topologyKey: zone
      maxSkew: 1
      whenUnsatisfiable: DoNotSchedule
      minDomains: 2
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
      labelSelector: { matchLabels: { app: shop } }
      matchLabelKeys: [track]
    - { topologyKey: zone, maxSkew: 2, whenUnsatisfiable: ScheduleAnyway, labelSelector: {} }
---
apiVersion: v1
kind: Pod
metadata:
  name: confined
  annotations:
    seccomp.security.alpha.kubernetes.io/pod: localhost/profiles/app.json
    container.seccomp.security.alpha.kubernetes.io/app: docker/default
    container.apparmor.security.beta.kubernetes.io/app: localhost/app
    container.apparmor.security.beta.kubernetes.io/setup: unconfined
spec:
  os: { name: linux }
  hostUsers: false
  shareProcessNamespace: true
  initContainers: [{ name: setup, image: "example.com/setup:1" }]
  containers:
    - name: app
      image: example.com/app:1
      securityContext:
        seccompProfile: { type: RuntimeDefault }
        appArmorProfile: { type: Localhost, localhostProfile: app }
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxOptions: { level: "s0:c1,c2" }
    seLinuxChangePolicy: Recursive
    seccompProfile: { type: Localhost, localhostProfile: profiles/app.json }
    appArmorProfile: { type: RuntimeDefault }
    sysctls: [{ name: net.core.somaxconn, value: "1024" }, { name: kernel/shm_rmid_forced, value: "1" }]
---
apiVersion: v1
kind: Pod
metadata: { name: node-agent, annotations: { kubernetes.io/config.mirror: abc } }
spec:
  nodeName: node-1
  hostNetwork: true
  hostPID: true
  hostIPC: true
  dnsPolicy: ClusterFirstWithHostNet
  securityContext:
    fsGroupChangePolicy: Always
    supplementalGroupsPolicy: Merge
    sysctls: [{ name: vm.swappiness, value: "1" }]
  containers: [{ name: agent, image: "example.com/agent:1", ports: [{ containerPort: 9100 }] }]
---
apiVersion: v1
kind: Pod
metadata: { name: windows-agent }
spec:
  os: { name: windows }
  hostNetwork: true
  securityContext: { windowsOptions: { hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM' } }
  initContainers: [{ name: setup, image: "example.com/setup:1" }]
  containers:
    - { name: agent, image: "example.com/agent:1", securityContext: { windowsOptions: { hostProcess: true } } }
---
apiVersion: v1
kind: Pod
metadata: { name: trainer }
spec:
  resourceClaims:
    - { name: gpu, resourceClaimTemplateName: one-gpu }
    - { name: fabric, resourceClaimName: shared-fabric }
  resources: { limits: { cpu: "2", memory: 1Gi } }
  containers:
    - { name: train, image: "example.com/train:1", resources: { limits: { cpu: "1", hugepages-2Mi: 4Mi } } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: worker }
template:
  metadata:
    labels: { app: worker }
    annotations: { container.apparmor.security.beta.kubernetes.io/worker: runtime/default }
  spec:
    restartPolicy: Always
    dnsPolicy: ClusterFirst
    securityContext: { appArmorProfile: { type: RuntimeDefault } }
    containers: [{ name: worker, image: "example.com/worker:1" }]
    topologySpreadConstraints:
      - { topologyKey: zone, maxSkew: 1, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}, matchLabelKeys: [app] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: ledger }
spec:
  serviceName: ledger
  selector: { matchLabels: { app: ledger } }
  template:
    metadata:
      labels: { app: ledger }
      annotations: { container.apparmor.security.beta.kubernetes.io/ledger: unconfined }
    spec:
      hostname: ledger
      subdomain: ledger
      tolerations: [{ key: storage, operator: Exists }]
      containers: [{ name: ledger, image: "example.com/ledger:1", volumeMounts: [{ name: data, mountPath: /data }] }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
