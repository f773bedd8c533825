apiVersion: v1
kind: Pod
metadata: { name: kiln }
spec:
  containers:
    - name: fire
      image: example.com/kiln:3
      imagePullPolicy: Never
      command: [/bin/kiln]
      args: [--cone, "6"]
      workingDir: /srv
      stdin: true
      stdinOnce: true
      tty: true
      terminationMessagePath: /tmp/last-words
      terminationMessagePolicy: FallbackToLogsOnError
      ports:
        - { name: http, containerPort: 8080, hostPort: 80, protocol: TCP }
        - { name: gauge, containerPort: 8081, hostPort: 80, protocol: UDP }
        - { containerPort: 8082, hostPort: 80, hostIP: 10.0.0.1 }
    - name: vent
      image: example.com/vent
      imagePullPolicy: Always
      terminationMessagePolicy: File
      ports: [{ name: http, containerPort: 9000, hostPort: 1, protocol: SCTP }, { containerPort: 9001, hostPort: 1 }]
  initContainers:
    - name: preheat
      image: example.com/kiln:3
      imagePullPolicy: IfNotPresent
      ports: [{ containerPort: 8080, hostPort: 80 }, { containerPort: 8081, hostPort: 1 }]
---
apiVersion: v1
kind: Pod
metadata: { name: chimney }
spec:
  hostNetwork: true
  containers:
    - { name: flue, image: example.com/flue:1, ports: [{ containerPort: 1 }, { containerPort: 2, hostPort: 2 }] }
    - { name: cowl, image: example.com/cowl:1, ports: [{ containerPort: 3 }] }
  initContainers:
    - { name: sweep, image: example.com/sweep:1, ports: [{ containerPort: 1 }, { containerPort: 3, hostPort: 2 }] }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: chimney }
template:
  spec:
    hostNetwork: true
    containers:
      - name: flue
        image: " "
        ports: [{ containerPort: 1 }, { containerPort: 1 }, { containerPort: 2, hostPort: 2 }]
---
apiVersion: v1
kind: Pod
metadata: { name: glaze }
spec:
  containers:
    - name: mixer
      image: example.com/mixer:1
      env:
        - { name: COLOUR, value: celadon }
        - { name: POD, valueFrom: { fieldRef: { apiVersion: v1, fieldPath: metadata.name } } }
        - { name: NODE, valueFrom: { fieldRef: { fieldPath: spec.host } } }
        - { name: HOSTS, valueFrom: { fieldRef: { fieldPath: status.hostIPs } } }
        - { name: TIER, valueFrom: { fieldRef: { fieldPath: "metadata.labels['example.com/tier']" } } }
        - { name: NOTE, valueFrom: { fieldRef: { fieldPath: "metadata.annotations['Example.com/note']" } } }
        - { name: CORES, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1m, containerName: mixer } } }
        - { name: HEAP, valueFrom: { resourceFieldRef: { resource: requests.memory, divisor: 1Mi } } }
        - { name: DISK, valueFrom: { resourceFieldRef: { resource: limits.ephemeral-storage, divisor: "1000" } } }
        - { name: PAGES, valueFrom: { resourceFieldRef: { resource: limits.hugepages-2Mi, divisor: "1" } } }
        - { name: RECIPE, valueFrom: { configMapKeyRef: { name: recipes, key: celadon.txt, optional: true } } }
        - { name: TOKEN, valueFrom: { secretKeyRef: { name: studio, key: token, optional: false } } }
      envFrom:
        - { prefix: CLAY_, configMapRef: { name: clay, optional: true } }
        - secretRef: { name: studio, optional: true }
---
apiVersion: v1
kind: Pod
metadata: { name: pyrometer }
spec:
  terminationGracePeriodSeconds: 64
  containers:
    - name: gauge
      image: example.com/gauge:1
      livenessProbe:
        httpGet:
          { path: /hot, port: http, host: example.com, scheme: HTTPS, httpHeaders: [{ name: X-Cone, value: "6" }] }
        initialDelaySeconds: 3
        periodSeconds: 5
        timeoutSeconds: 2
        successThreshold: 1
        failureThreshold: 4
        terminationGracePeriodSeconds: 5
      readinessProbe: { grpc: { port: 9090, service: gauge }, successThreshold: 2 }
      startupProbe: { exec: { command: [test, -e, /lit] } }
      lifecycle:
        postStart: { httpGet: { port: 8080, scheme: HTTP } }
        preStop: { sleep: { seconds: 31 } }
  initContainers:
    - name: logger
      image: example.com/logger:1
      restartPolicy: Always
      startupProbe: { tcpSocket: { port: 514, host: example.com } }
      readinessProbe: { tcpSocket: { port: syslog } }
      lifecycle:
        postStart: { exec: { command: [rotate] } }
        preStop: { tcpSocket: { port: 514 } }
---
apiVersion: v1
kind: Pod
metadata: { name: wheel }
spec:
  restartPolicy: OnFailure
  resourceClaims: [{ name: motor, resourceClaimName: motor }, { name: pedal, resourceClaimTemplateName: pedal }]
  containers:
    - name: throw
      image: example.com/wheel:1
      resizePolicy:
        - { resourceName: cpu, restartPolicy: NotRequired }
        - { resourceName: memory, restartPolicy: RestartContainer }
      resources:
        limits: { cpu: "1", memory: 1Gi, ephemeral-storage: 1Gi, hugepages-2Mi: 4Mi, example.com/arm: "2" }
        requests: { cpu: 100m, memory: 1Mi, hugepages-2Mi: 4Mi, example.com/arm: "2", kubernetes.io/slip: 500m }
    - name: trim
      image: example.com/wheel:1
      resources: { limits: { memory: 1Gi, hugepages-1Gi: 1Gi }, claims: [{ name: pedal }, { name: motor }] }
  initContainers:
    - name: wedge
      image: example.com/wheel:1
      resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }]
      resources: { requests: { cpu: "2" } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: wheel }
template:
  spec:
    runtimeClassName: sandbox
    overhead: { cpu: 100m, hugepages-2Mi: 2Mi }
    resourceClaims: [{ name: motor, resourceClaimName: motor }]
    resources: { limits: { cpu: "2", hugepages-2Mi: 4Mi }, requests: { memory: 3Mi } }
    containers:
      - name: throw
        image: example.com/wheel:1
        resources:
          limits: { cpu: "1", hugepages-2Mi: 2Mi }
          requests: { memory: 1Mi }
          claims: [{ name: motor, request: fast }, { name: motor, request: slow }]
---
apiVersion: v1
kind: Pod
metadata: { name: studio }
spec:
  resources: { limits: { cpu: "2", memory: 1Gi, hugepages-2Mi: 6Mi }, requests: { memory: 3Mi } }
  containers:
    - { name: shelf, image: example.com/shelf:1, resources: { requests: { cpu: 100m, memory: 1Mi } } }
    - { name: sink, image: example.com/sink:1, resources: { limits: { cpu: "1", hugepages-2Mi: 2Mi } } }
  initContainers:
    - { name: lamp, image: example.com/lamp:1, restartPolicy: Always, resources: { requests: { memory: 1Mi } } }
    - { name: mop, image: example.com/mop:1, resources: { requests: { memory: 2Mi } } }
---
apiVersion: v1
kind: Pod
metadata: { name: cupboard }
spec:
  hostUsers: false
  containers:
    - name: locked
      image: example.com/cupboard:1
      securityContext:
        runAsUser: 1000
        runAsGroup: 1000
        runAsNonRoot: true
        readOnlyRootFilesystem: true
        allowPrivilegeEscalation: false
        privileged: false
        procMount: Default
        capabilities: { add: [SYS_ADMIN], drop: [ALL] }
        seLinuxOptions: { user: a, role: b, type: c, level: s0 }
        seccompProfile: { type: Localhost, localhostProfile: profiles/cupboard.json }
    - name: open
      image: example.com/cupboard:1
      securityContext:
        allowPrivilegeEscalation: true
        procMount: Unmasked
        capabilities: { add: [CAP_SYS_ADMIN] }
        seccompProfile: { type: Unconfined }
    - name: ajar
      image: example.com/cupboard:1
      securityContext:
        privileged: true
        seccompProfile: { type: RuntimeDefault }
        windowsOptions:
          { gmsaCredentialSpecName: potters, gmsaCredentialSpec: "{}", runAsUserName: 'studio.example.com\potter' }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: apron }
template:
  spec:
    containers:
      - { name: a, image: a, securityContext: { appArmorProfile: { type: Localhost, localhostProfile: apron } } }
      - { name: b, image: b, securityContext: { appArmorProfile: { type: RuntimeDefault } } }
      - { name: c, image: c, securityContext: { appArmorProfile: { type: Unconfined } } }
---
apiVersion: v1
kind: Pod
metadata: { name: raku }
spec:
  restartPolicy: Never
  volumes: [{ name: notes, emptyDir: {} }]
  containers:
    - name: pit
      image: example.com/pit:1
      restartPolicyRules: [{ action: Restart, exitCodes: { operator: In, values: [42] } }]
      resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }]
      lifecycle: { stopSignal: SIGUSR1 }
      env:
        - name: FUEL
          valueFrom:
            fileKeyRef: { volumeName: notes, path: fuel.env, key: FUEL, optional: true }
            fieldRef: { fieldPath: metadata.uid }
