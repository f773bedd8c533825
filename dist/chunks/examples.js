"use strict";var e={"admission/admin-access":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: monitoring
  labels:
    team: platform
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: gpus
  namespace: monitoring
spec:
  spec:
    devices:
      requests:
        - name: gpus
          exactly:
            deviceClassName: gpu.example.com
            adminAccess: true # error: adminAccess needs a Namespace that allows it, and "monitoring" does not
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: monitoring
  labels:
    resource.kubernetes.io/admin-access: "true"
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: gpus
  namespace: monitoring
spec:
  spec:
    devices:
      requests:
        - name: gpus
          exactly:
            deviceClassName: gpu.example.com
            adminAccess: true
`}]},"admission/clashing-default":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: LimitRange
metadata:
  name: limits
spec:
  limits:
    - type: Container
      default: {cpu: 500m}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4.0
          resources:
            requests:
              cpu: 800m # error: container "web" gets a cpu limit of 500m from LimitRange "limits", which is below its request of 800m, so every Pod of this Deployment is refused
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: LimitRange
metadata:
  name: limits
spec:
  limits:
    - type: Container
      default: {cpu: 500m}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4.0
          resources:
            requests:
              cpu: 400m
`}]},"admission/masters-certificate":{fail:[{file:`fail.yaml`,text:`apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: admin
spec:
  signerName: kubernetes.io/kube-apiserver-client
  usages: [client auth]
  # The subject is O=system:masters, CN=admin.
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHb01Gd0NBUUF3S1RFWE1CVUdBMVVFQ2d3T2MzbHpkR1Z0T20xaGMzUmxjbk14RGpBTUJnTlZCQU1NQldGawpiV2x1TUNvd0JRWURLMlZ3QXlFQTB6V1ZaWEtLWW1lUjBZYXcyRjdBVjVsVXdmS3Y3R1hGeGc4OWVLMzQxYktnCkFEQUZCZ01yWlhBRFFRQktkOTJGZlFXd29TRFFWTWVZVUc5RlhHRDRibzZsNStQVHV0aHVBdzNIQ0lXVmtnT2UKdnBxa0paSXJ5TjIrekdYYXhkRnlQWGtrWmI0alZ3VkYxbUVFCi0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo= # error: the request is for the group system:masters, for which kubernetes.io/kube-apiserver-client signs nothing
`}],pass:[{file:`pass.yaml`,text:`apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: admin
spec:
  signerName: kubernetes.io/kube-apiserver-client
  usages: [client auth]
  # The subject is O=operators, CN=admin.
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHak1GY0NBUUF3SkRFU01CQUdBMVVFQ2d3SmIzQmxjbUYwYjNKek1RNHdEQVlEVlFRRERBVmhaRzFwYmpBcQpNQVVHQXl0bGNBTWhBRElRVnhKUVFocVM0MUx2bzdjVjJaalY2QkdwSFh4ZGlZaUxrbmZhY1orTW9BQXdCUVlECksyVndBMEVBeFhOSW5nY0Z5bWpDQ2F6NEtQbytDanVmemtMTkVyTDQ3L3Ixb2EvcWNtUlFBSHpCYlBBcUorcU4KTnZvRHVaM3NmK1Bib0lyRWh5Nmc5ZDRPNkVkUUR3PT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
`}]},"admission/missing-resources":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    limits.memory: 4Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4.0
          resources: # error: container "web" sets no limits.memory, which ResourceQuota "team" requires, so every Pod of this Deployment is refused
            requests:
              memory: 1Gi
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    limits.memory: 4Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4.0
          resources:
            limits:
              memory: 1Gi
`}]},"admission/no-room-to-update":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    pods: "2"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2 # notice: an update of this Deployment must first add a Pod, which needs 1 of pods, and the namespace already takes 2 of the 2 that ResourceQuota "team" allows
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4.0
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    pods: "3"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4.0
`}]},"admission/outside-limit-range":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: LimitRange
metadata:
  name: limits
spec:
  limits:
    - type: Container
      max: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4.0
          resources:
            limits:
              memory: 2Gi # error: container "web" has a memory limit of 2Gi, above the maximum of 1Gi that LimitRange "limits" sets for a container, so every Pod of this Deployment is refused
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: LimitRange
metadata:
  name: limits
spec:
  limits:
    - type: Container
      max: {memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: web
          image: example.com/web:1.4.0
          resources:
            limits:
              memory: 1Gi
`}]},"admission/over-quota":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    services.loadbalancers: "0"
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: LoadBalancer # error: this Service needs 1 of services.loadbalancers, more than the 0 that ResourceQuota "team" allows, so it is refused
  ports:
    - port: 80
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    services.loadbalancers: "0"
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: ClusterIP
  ports:
    - port: 80
`}]},"admission/runtime-class-conflict":{fail:[{file:`fail.yaml`,text:`apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: runsc
scheduling:
  nodeSelector:
    pool: sandboxed
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      runtimeClassName: gvisor
      nodeSelector:
        pool: general # error: the node selector wants pool to be "general", and RuntimeClass "gvisor" wants "sandboxed", so every Pod of this Deployment is refused
      containers:
        - name: web
          image: example.com/web:1.4.0
`}],pass:[{file:`pass.yaml`,text:`apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: gvisor
handler: runsc
scheduling:
  nodeSelector:
    pool: sandboxed
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      runtimeClassName: gvisor
      nodeSelector:
        disk: ssd
      containers:
        - name: web
          image: example.com/web:1.4.0
`}]},"admission/unexpandable-claim":{fail:[{file:`app.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
provisioner: example.com/local
allowVolumeExpansion: false
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources:
    requests:
      storage: 20Gi # error: the claim grows from 10Gi to 20Gi, and StorageClass "local" does not allow expansion
`},{file:`before/app.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
provisioner: example.com/local
allowVolumeExpansion: false
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources:
    requests:
      storage: 10Gi
`}],pass:[{file:`app.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
provisioner: example.com/local
allowVolumeExpansion: true
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources:
    requests:
      storage: 20Gi
`},{file:`before/app.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: local
provisioner: example.com/local
allowVolumeExpansion: true
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: local
  resources:
    requests:
      storage: 10Gi
`}]},"admission/unmountable-secret":{fail:[{file:`fail.yaml`,text:`# kubernetes-version: 1.31
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  annotations:
    kubernetes.io/enforce-mountable-secrets: "true"
secrets:
  - name: web-token
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: web
      containers:
        - name: web
          image: example.com/web:1.4.0
          envFrom:
            - secretRef:
                name: database # error: the Secret "database" is not among the secrets of ServiceAccount "web", which allows no others, so every Pod of this Deployment is refused
                optional: true
`}],pass:[{file:`pass.yaml`,text:`# kubernetes-version: 1.31
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  annotations:
    kubernetes.io/enforce-mountable-secrets: "true"
secrets:
  - name: database
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: web
      containers:
        - name: web
          image: example.com/web:1.4.0
          envFrom:
            - secretRef:
                name: database
                optional: true
`}]},"admission/wrong-priority":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      priorityClassName: system-critical # error: priorityClassName "system-critical" names a class that cannot exist, since only the two built-in ones start with "system-", so every Pod of this Deployment is refused
      containers:
        - name: web
          image: example.com/web:1.4.0
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      priorityClassName: system-cluster-critical
      containers:
        - name: web
          image: example.com/web:1.4.0
`}]},"apply/generated-name":{fail:[{file:`.manifest-gate.yaml`,text:`deployer: kubectl
`},{file:`job.yaml`,text:`apiVersion: batch/v1
kind: Job
metadata:
  generateName: migrate- # error: this Job has a generateName and no name; kubectl apply refuses this
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: shop/migrate:1.4.0
`}],pass:[{file:`.manifest-gate.yaml`,text:`deployer: kubectl
`},{file:`job.yaml`,text:`apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: migrate
          image: shop/migrate:1.4.0
`}]},"apply/missing-namespace":{fail:[{file:`.manifest-gate.yaml`,text:`deployer: flux
`},{file:`account.yaml`,text:`apiVersion: v1
kind: ServiceAccount
metadata: # error: this ServiceAccount has no namespace; Flux refuses this
  name: web
`}],pass:[{file:`.manifest-gate.yaml`,text:`deployer: flux
`},{file:`account.yaml`,text:`apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  namespace: shop
`}]},"apply/null-field":{fail:[{file:`.manifest-gate.yaml`,text:`deployer: kubectl-server-side
`},{file:`backup.yaml`,text:`apiVersion: example.com/v1
kind: Backup
metadata:
  name: nightly
  namespace: shop
spec:
  schedule: # error: schedule is null, which its schema does not allow; kubectl apply --server-side refuses this
`},{file:`crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups}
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
                schedule: {type: string}
`}],pass:[{file:`.manifest-gate.yaml`,text:`deployer: kubectl-server-side
`},{file:`backup.yaml`,text:`apiVersion: example.com/v1
kind: Backup
metadata:
  name: nightly
  namespace: shop
spec:
  schedule: "@daily"
`},{file:`crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Backup, plural: backups}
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
                schedule: {type: string}
`}]},"argo-cd/helm-not-enabled":{fail:[{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
`},{file:`web/charts/web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 0.1.0
`},{file:`web/charts/web/templates/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:`web/charts/web/values.yaml`,text:`{}
`},{file:`web/kustomization.yaml`,text:`helmCharts: # warning: Argo CD builds helmCharts only with --enable-helm, and no file of this repository gives it that flag
  - name: web
    releaseName: web
`}],pass:[{file:`argo/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  kustomize.buildOptions: --enable-helm
`},{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
`},{file:`web/charts/web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 0.1.0
`},{file:`web/charts/web/templates/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:`web/charts/web/values.yaml`,text:`{}
`},{file:`web/kustomization.yaml`,text:`helmCharts:
  - name: web
    releaseName: web
`}]},"argo-cd/ignored-sync-option":{fail:[{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
  syncPolicy:
    managedNamespaceMetadata: # warning: Argo CD ignores managedNamespaceMetadata without the sync option CreateNamespace=true
      labels: {team: shop}
    syncOptions:
      - CreateNamespaces=true # warning: Argo CD ignores the sync option "CreateNamespaces=true"
      - ServerSideApply=True # warning: Argo CD ignores the sync option "ServerSideApply=True"
      - Force=true # warning: Argo CD ignores the sync option "Force=true" here
      - Retry=true # warning: Argo CD ignores the sync option "Retry=true", which it does not know
`},{file:`web/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    argocd.argoproj.io/sync-options: Prune=false Delete=false # warning: Argo CD ignores the sync option "Prune=false Delete=false"
`}],pass:[{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
  syncPolicy:
    managedNamespaceMetadata:
      labels: {team: shop}
    syncOptions:
      - CreateNamespace=true
      - SkipDryRunOnMissingResource=true
`},{file:`web/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    argocd.argoproj.io/sync-options: Prune=false, Delete=false
`}]},"argo-cd/not-permitted":{fail:[{file:`argo/project.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: AppProject # notice: no schema for AppProject (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: shop
spec:
  sourceRepos: [https://example.com/shop/*]
  destinations:
    - {name: in-cluster, namespace: shop}
`},{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
`},{file:`web/namespace.yaml`,text:`apiVersion: v1
kind: Namespace # error: the project "shop" does not permit the kind "Namespace" of the group "", so Argo CD does not sync the Application "web"
metadata:
  name: shop
`}],pass:[{file:`argo/project.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: AppProject # notice: no schema for AppProject (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: shop
spec:
  sourceRepos: [https://example.com/shop/*]
  destinations:
    - {name: in-cluster, namespace: shop}
  clusterResourceWhitelist:
    - {group: "", kind: Namespace}
`},{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
`},{file:`web/namespace.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}]},"argo-cd/partial-manifest":{fail:[{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
  syncPolicy:
    syncOptions: [ServerSideApply=true, Validate=false]
`},{file:`web/replicas.yaml`,text:`apiVersion: apps/v1
kind: Deployment # notice: this is only part of an object, with no spec.selector, so it syncs only if the object exists
metadata:
  name: web
spec:
  replicas: 3
`}],pass:[{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
  syncPolicy:
    syncOptions: [ServerSideApply=true, Validate=false]
`},{file:`web/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`}]},"argo-cd/refused-file":{fail:[{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
    directory:
      recurse: true
`},{file:`web/base/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:`web/base/kustomization.yaml`,text:`apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization # error: Argo CD takes this "Kustomization" for an object of a directory source, and no cluster accepts it
resources: [config.yaml]
`}],pass:[{file:`argo/web.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: web
spec:
  project: shop
  destination: {name: in-cluster, namespace: shop}
  source:
    repoURL: https://example.com/shop/deploy
    path: web
    directory:
      recurse: true
      exclude: "*/kustomization.yaml"
`},{file:`web/base/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:`web/base/kustomization.yaml`,text:`apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [config.yaml]
`}]},"builtin/ambiguous-address":{fail:[{file:`fail.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 10.1.2.3/8 # warning: the range "10.1.2.3/8" has bits set beyond its prefix; Kubernetes 1.36 and 1.37 refuse this
`}],pass:[{file:`pass.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: web
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 10.0.0.0/8
`}]},"builtin/conflicting-ports":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/costly-expression":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"builtin/deprecated-annotation":{fail:[{file:`fail.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    kubernetes.io/ingress.class: nginx # warning: the annotation "kubernetes.io/ingress.class" is deprecated
spec:
  defaultBackend:
    service: {name: web, port: {number: 80}}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  ingressClassName: nginx
  defaultBackend:
    service: {name: web, port: {number: 80}}
`}]},"builtin/deprecated-field":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/deprecated-node-label":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    beta.kubernetes.io/os: linux # warning: the node label "beta.kubernetes.io/os" is deprecated
  containers:
    - name: web
      image: example.com/web:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    kubernetes.io/os: linux
  containers:
    - name: web
      image: example.com/web:1
`}]},"builtin/discouraged-name":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web-1.2 # warning: name "web-1.2" goes into the hostname of a Pod, and contains "."
spec:
  containers:
    - name: web
      image: example.com/web:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web-1-2
spec:
  containers:
    - name: web
      image: example.com/web:1
`}]},"builtin/duplicate-entry":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
        - name: LOG_LEVEL # warning: name "LOG_LEVEL" is in env twice; server-side apply refuses this
          value: debug
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/erased-on-reapply":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  storageClassName: # warning: storageClassName is empty, so a second apply fails as it tries to erase the cluster's default class, if it has one
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
`}]},"builtin/exported-metadata":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  resourceVersion: "48213"
  uid: 0b5c6f0e-3d0a-4c59-9d3e-6a1f2b7c8d90 # warning: uid is the server's to set, and with it the second apply fails
data:
  mode: live
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: live
`}]},"builtin/fractional-bytes":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/implausible-amount":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      resources:
        requests:
          cpu: 500Mi # warning: cpu "500Mi" is 524288000 cores, so the Pod cannot run on any ordinary node
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
      resources:
        requests:
          cpu: 500m
`}]},"builtin/ineffective-field":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/invalid-address":{fail:[{file:`fail.yaml`,text:`# kubernetes-version: 1.36
apiVersion: networking.k8s.io/v1 # notice: the checks for Kubernetes 1.36 were only partly verified against a server
kind: NetworkPolicy
metadata:
  name: office
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 192.0.2.1/24 # error: the range "192.0.2.1/24" has bits set beyond its prefix
`}],pass:[{file:`pass.yaml`,text:`# kubernetes-version: 1.36
apiVersion: networking.k8s.io/v1 # notice: the checks for Kubernetes 1.36 were only partly verified against a server
kind: NetworkPolicy
metadata:
  name: office
spec:
  podSelector: {}
  ingress:
    - from:
        - ipBlock:
            cidr: 192.0.2.0/24
`}]},"builtin/invalid-annotation":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    example.com/team/owner: payments # error: annotation key "example.com/team/owner" contains more than one "/"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  annotations:
    Example.com/Owner: Payments & billing
`}]},"builtin/invalid-api-service":{fail:[{file:`fail.yaml`,text:`apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: stock # error: name "stock" is not the version and the group, "v1.stock.example.com"
spec:
  group: stock.example.com
  version: v1
  groupPriorityMinimum: 1000
  versionPriority: 10
  service: {namespace: shop, name: stock}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata:
  name: v1.stock.example.com
spec:
  group: stock.example.com
  version: v1
  groupPriorityMinimum: 1000
  versionPriority: 10
  service: {namespace: shop, name: stock}
`}]},"builtin/invalid-autoscaler":{fail:[{file:`fail.yaml`,text:`apiVersion: autoscaling/v2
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: autoscaling/v2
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
`}]},"builtin/invalid-certificate-request":{fail:[{file:`fail.yaml`,text:`apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: shop
spec:
  signerName: kubernetes.io/kube-apiserver-client
  usages: [client auth]
  expirationSeconds: 60 # error: expirationSeconds 60 is less than 600
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREFxTUFVR0F5dGxjQU1oQVBJSWhoc1pmMG5LMldoMApmM25CcURDTWhzT1Z1VXhURFZ6c3hsMUgwdDdOb0FBd0JRWURLMlZ3QTBFQXlDZXh2c1FidTBEVERMYXV2Z3dvCkpWaVpNQndpRE1mN0pDSC92TnJtQ3R0aDAxNUhoQTJ1KzNWOVhoOXBnSmhxMDZWYTRndEd1UlpTdWV4V0NLd0cKQ0E9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
`}],pass:[{file:`pass.yaml`,text:`apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata:
  name: shop
spec:
  signerName: kubernetes.io/kube-apiserver-client
  usages: [client auth]
  expirationSeconds: 3600
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREFxTUFVR0F5dGxjQU1oQVBJSWhoc1pmMG5LMldoMApmM25CcURDTWhzT1Z1VXhURFZ6c3hsMUgwdDdOb0FBd0JRWURLMlZ3QTBFQXlDZXh2c1FidTBEVERMYXV2Z3dvCkpWaVpNQndpRE1mN0pDSC92TnJtQ3R0aDAxNUhoQTJ1KzNWOVhoOXBnSmhxMDZWYTRndEd1UlpTdWV4V0NLd0cKQ0E9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
`}]},"builtin/invalid-config-map":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  conf/shop.ini: open = 9 # error: key "conf/shop.ini" contains "/"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
data:
  shop.ini: open = 9
`}]},"builtin/invalid-controller-revision":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: shop-1
revision: -1 # error: revision -1 is negative
data:
  spec: {}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
kind: ControllerRevision
metadata:
  name: shop-1
revision: 1
data:
  spec: {}
`}]},"builtin/invalid-crd":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"builtin/invalid-cron-job":{fail:[{file:`fail.yaml`,text:`apiVersion: batch/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: batch/v1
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
`}]},"builtin/invalid-csi-driver":{fail:[{file:`fail.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: csi.example.com}
spec:
  volumeLifecycleModes: [Inline] # error: volumeLifecycleModes[0] "Inline" is not supported
`}],pass:[{file:`pass.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: csi.example.com}
spec:
  volumeLifecycleModes: [Ephemeral]
`}]},"builtin/invalid-csi-node":{fail:[{file:`fail.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: node-1}
spec:
  drivers:
    - name: csi.example.com # error: nodeID is required
`}],pass:[{file:`pass.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: node-1}
spec:
  drivers:
    - name: csi.example.com
      nodeID: node-1
`}]},"builtin/invalid-csi-storage-capacity":{fail:[{file:`fail.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: zone-a}
storageClassName: fast
capacity: -100Gi # error: capacity "-100Gi" is negative
`}],pass:[{file:`pass.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: {name: zone-a}
storageClassName: fast
capacity: 100Gi
`}]},"builtin/invalid-daemon-set":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/invalid-deployment":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/invalid-device-class":{fail:[{file:`fail.yaml`,text:`apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu.example.com
spec:
  config:
    - opaque:
        driver: gpu.example.com
        parameters: sharing=time # error: parameters is not a map
`}],pass:[{file:`pass.yaml`,text:`apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu.example.com
spec:
  config:
    - opaque:
        driver: gpu.example.com
        parameters: {sharing: time}
`}]},"builtin/invalid-device-taint-rule":{fail:[{file:`fail.yaml`,text:`# kubernetes-version: 1.37
apiVersion: resource.k8s.io/v1 # notice: the checks for Kubernetes 1.37 were only partly verified against a server
kind: DeviceTaintRule
metadata:
  name: worn
spec:
  deviceSelector:
    driver: gpu.example.com
  taint:
    key: example.com/worn
    effect: PreferNoSchedule # error: effect "PreferNoSchedule" is not supported
`}],pass:[{file:`pass.yaml`,text:`# kubernetes-version: 1.37
apiVersion: resource.k8s.io/v1 # notice: the checks for Kubernetes 1.37 were only partly verified against a server
kind: DeviceTaintRule
metadata:
  name: worn
spec:
  deviceSelector:
    driver: gpu.example.com
  taint:
    key: example.com/worn
    effect: NoSchedule
`}]},"builtin/invalid-disruption-budget":{fail:[{file:`fail.yaml`,text:`apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop
spec:
  minAvailable: 2
  maxUnavailable: 1 # error: maxUnavailable cannot be set together with minAvailable
  selector:
    matchLabels:
      app: shop
`}],pass:[{file:`pass.yaml`,text:`apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: shop
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: shop
`}]},"builtin/invalid-endpoint-slice":{fail:[{file:`fail.yaml`,text:`apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: database
addressType: IPv4
endpoints:
  - addresses: ["2001:db8::10"] # error: address "2001:db8::10" is an IPv6 address, but addressType is "IPv4"
ports:
  - port: 5432
`}],pass:[{file:`pass.yaml`,text:`apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata:
  name: database
addressType: IPv4
endpoints:
  - addresses: [192.0.2.10]
ports:
  - port: 5432
`}]},"builtin/invalid-endpoints":{fail:[{file:`fail.yaml`,text:`# kubernetes-version: 1.32
apiVersion: v1
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: db.example.com # error: ip "db.example.com" is not an IP address
    ports:
      - port: 5432
`}],pass:[{file:`pass.yaml`,text:`# kubernetes-version: 1.32
apiVersion: v1
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: 192.0.2.10
    ports:
      - port: 5432
`}]},"builtin/invalid-event":{fail:[{file:`fail.yaml`,text:`apiVersion: events.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: events.k8s.io/v1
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
`}]},"builtin/invalid-expression":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"builtin/invalid-flow-schema":{fail:[{file:`fail.yaml`,text:`apiVersion: flowcontrol.apiserver.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: flowcontrol.apiserver.k8s.io/v1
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
`}]},"builtin/invalid-ingress":{fail:[{file:`fail.yaml`,text:`apiVersion: networking.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: networking.k8s.io/v1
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
`}]},"builtin/invalid-ingress-class":{fail:[{file:`fail.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: public
spec:
  controller: nginx # error: controller "nginx" has no "/"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: public
spec:
  controller: example.com/nginx
`}]},"builtin/invalid-ip-address":{fail:[{file:`fail.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata:
  name: 2001:DB8:0::1 # error: name "2001:DB8:0::1" must be written as "2001:db8::1"
spec:
  parentRef: {resource: services, namespace: shop, name: web}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata:
  name: 2001:db8::1
spec:
  parentRef: {resource: services, namespace: shop, name: web}
`}]},"builtin/invalid-job":{fail:[{file:`fail.yaml`,text:`apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
spec:
  template:
    spec: # error: a Job's Pods need a restartPolicy other than "Always", which is the default
      containers:
        - name: migrate
          image: example.com/migrate:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: batch/v1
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
`}]},"builtin/invalid-label":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app.kubernetes.io/version: 1.4.0+build7 # error: label value "1.4.0+build7" contains "+"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app.kubernetes.io/version: 1.4.0_build7
`}]},"builtin/invalid-lease":{fail:[{file:`fail.yaml`,text:`apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: billing
spec:
  leaseDurationSeconds: 0 # error: leaseDurationSeconds 0 is less than 1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: billing
spec:
  leaseDurationSeconds: 15
`}]},"builtin/invalid-limit-range":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/invalid-metadata":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  finalizers:
    - cleanup # error: finalizer "cleanup" has no domain
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  finalizers:
    - example.com/cleanup
`}]},"builtin/invalid-mutating-policy":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1beta1 # warning: Kubernetes 1.34 serves admissionregistration.k8s.io/v1beta1 MutatingAdmissionPolicy only where the API server's flags turn it on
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1beta1 # warning: Kubernetes 1.34 serves admissionregistration.k8s.io/v1beta1 MutatingAdmissionPolicy only where the API server's flags turn it on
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
`}]},"builtin/invalid-name":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web_settings # error: ConfigMap name "web_settings" contains "_"
---
apiVersion: v1
kind: Service
metadata:
  name: 3d-viewer # warning: Service name "3d-viewer" starts with "3"; Kubernetes 1.34 and 1.35 refuse this
spec:
  ports:
    - port: 80
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web.settings
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: shop:Reader
`}]},"builtin/invalid-namespace":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
spec:
  finalizers: [archive] # error: finalizer "archive" has no domain
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
spec:
  finalizers: [example.com/archive]
`}]},"builtin/invalid-network-policy":{fail:[{file:`fail.yaml`,text:`apiVersion: networking.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: networking.k8s.io/v1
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
`}]},"builtin/invalid-node":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Node
metadata:
  name: rack-1
spec:
  taints:
    - key: example.com/gpu
      effect: NoScheduling # error: effect "NoScheduling" is not supported
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Node
metadata:
  name: rack-1
spec:
  taints:
    - key: example.com/gpu
      effect: NoSchedule
`}]},"builtin/invalid-persistent-volume":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: PersistentVolume
metadata: {name: disk}
spec: # error: a local volume needs nodeAffinity
  capacity: {storage: 5Gi}
  accessModes: [ReadWriteOnce]
  local: {path: /mnt/disk}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/invalid-pod":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/invalid-policy-binding":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: replicas
spec:
  policyName: replicas
  validationActions: [Deny, Warn] # error: validationActions cannot have both "Deny" and "Warn"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: replicas
spec:
  policyName: replicas
  validationActions: [Deny, Audit]
`}]},"builtin/invalid-priority-class":{fail:[{file:`fail.yaml`,text:`apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 2000000000 # error: value 2000000000 is in the range that is kept for the system's own classes
`}],pass:[{file:`pass.yaml`,text:`apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  name: urgent
value: 1000000
`}]},"builtin/invalid-priority-level":{fail:[{file:`fail.yaml`,text:`apiVersion: flowcontrol.apiserver.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: flowcontrol.apiserver.k8s.io/v1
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
`}]},"builtin/invalid-replica-set":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/invalid-replication-controller":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/invalid-resource-claim":{fail:[{file:`fail.yaml`,text:`apiVersion: resource.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: resource.k8s.io/v1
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
`}]},"builtin/invalid-resource-quota":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    requests.cpu: "8"
    deployments: "10" # error: resource "deployments" is not one that a quota tracks
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    requests.cpu: "8"
    count/deployments.apps: "10"
`}]},"builtin/invalid-resource-slice":{fail:[{file:`fail.yaml`,text:`apiVersion: resource.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: resource.k8s.io/v1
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
`}]},"builtin/invalid-role":{fail:[{file:`fail.yaml`,text:`apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
  - resources: [pods] # error: apiGroups is required
    verbs: [get, list]
`}],pass:[{file:`pass.yaml`,text:`apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list]
`}]},"builtin/invalid-role-binding":{fail:[{file:`fail.yaml`,text:`apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: shop-view
roleRef:
  kind: ClusterRole
  name: view
subjects:
  - kind: ServiceAccount # error: namespace is required
    name: shop
`}],pass:[{file:`pass.yaml`,text:`apiVersion: rbac.authorization.k8s.io/v1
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
`}]},"builtin/invalid-runtime-class":{fail:[{file:`fail.yaml`,text:`apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandbox
handler: kata_qemu # error: handler "kata_qemu" contains "_"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata:
  name: sandbox
handler: kata-qemu
`}]},"builtin/invalid-secret":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Secret
metadata:
  name: registry
type: kubernetes.io/dockerconfigjson
stringData: # error: a Secret of type "kubernetes.io/dockerconfigjson" needs ".dockerconfigjson"
  config.json: '{"auths": {}}'
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Secret
metadata:
  name: registry
type: kubernetes.io/dockerconfigjson
stringData:
  .dockerconfigjson: '{"auths": {}}'
`}]},"builtin/invalid-service":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector: {app: web}
  ports:
    - name: http
      port: 80
    - port: 9090 # error: this port has no name, and it is one of 2
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/invalid-service-cidr":{fail:[{file:`fail.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata:
  name: overflow
spec:
  cidrs: [10.128.0.1/20] # error: range "10.128.0.1/20" must be written as "10.128.0.0/20"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata:
  name: overflow
spec:
  cidrs: [10.128.0.0/20]
`}]},"builtin/invalid-stateful-set":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/invalid-storage-class":{fail:[{file:`fail.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
reclaimPolicy: Recycle # error: reclaimPolicy "Recycle" is not supported
`}],pass:[{file:`pass.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: fast}
provisioner: csi.example.com
reclaimPolicy: Retain
`}]},"builtin/invalid-trust-bundle":{fail:[{file:`fail.yaml`,text:`# kubernetes-version: 1.37
apiVersion: certificates.k8s.io/v1 # notice: the checks for Kubernetes 1.37 were only partly verified against a server
kind: ClusterTrustBundle
metadata:
  name: roots # error: name "roots" does not name the signer
spec:
  signerName: example.com/shop
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    ...
    -----END CERTIFICATE-----
`}],pass:[{file:`pass.yaml`,text:`# kubernetes-version: 1.37
apiVersion: certificates.k8s.io/v1 # notice: the checks for Kubernetes 1.37 were only partly verified against a server
kind: ClusterTrustBundle
metadata:
  name: example.com:shop:roots
spec:
  signerName: example.com/shop
  trustBundle: |
    -----BEGIN CERTIFICATE-----
    ...
    -----END CERTIFICATE-----
`}]},"builtin/invalid-validating-policy":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"builtin/invalid-volume-attachment":{fail:[{file:`fail.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: data}
spec:
  attacher: csi.example.com
  nodeName: node-1
  source: {} # error: source needs persistentVolumeName or inlineVolumeSpec
`}],pass:[{file:`pass.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: {name: data}
spec:
  attacher: csi.example.com
  nodeName: node-1
  source: {persistentVolumeName: data}
`}]},"builtin/invalid-volume-attributes-class":{fail:[{file:`fail.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: csi.example.com
parameters: {} # error: the class has no parameters
`}],pass:[{file:`pass.yaml`,text:`apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: {name: gold}
driverName: csi.example.com
parameters: {iops: "3000"}
`}]},"builtin/invalid-volume-claim":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWrite] # error: accessModes[0] "ReadWrite" is not supported
  resources: {requests: {storage: 1Gi}}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1Gi}}
`}]},"builtin/invalid-webhook-configuration":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"builtin/near-storage-limit":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/object-too-large":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/overlapping-paths":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/priority-without-class":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  priority: 1000 # warning: a Pod with priority 1000 and no priorityClassName is refused, unless the cluster's default class has the same
  containers:
    - name: web
      image: nginx
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  priorityClassName: important
  containers:
    - name: web
      image: nginx
`}]},"builtin/too-large-to-apply":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
kind: ControllerRevision
metadata: # warning: client-side apply needs 368 KiB of annotations for this ControllerRevision, and the limit is 256 KiB; kubectl apply refuses this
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/unknown-format":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"builtin/unknown-port-name":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/unschedulable-pod":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    zone: a
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: In, values: [b]} # warning: no node can take this Pod: the label "zone" must be "a", and must also be "b"
  containers:
    - name: web
      image: example.com/web:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    zone: a
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              - {key: zone, operator: In, values: [a, b]}
  containers:
    - name: web
      image: example.com/web:1
`}]},"builtin/unstartable-pod":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  securityContext:
    runAsNonRoot: true
  containers:
    - name: web
      image: example.com/web:1
      securityContext:
        runAsUser: 0 # warning: runAsUser 0 is root, and under runAsNonRoot the kubelet does not start container "web"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  securityContext:
    runAsNonRoot: true
  containers:
    - name: web
      image: example.com/web:1
      securityContext:
        runAsUser: 1000
`}]},"builtin/unusable-ca-bundle":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"builtin/unusable-claim-template":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/unusable-cron-job-name":{fail:[{file:`fail.yaml`,text:`apiVersion: batch/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: batch/v1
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
`}]},"builtin/unusable-daemon-set-name":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa # warning: the DaemonSet's name is 243 characters long, and the limit is 242 because its revisions' names add a hash to it
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      containers:
        - name: agent
          image: example.com/agent:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: agent
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      containers:
        - name: agent
          image: example.com/agent:1
`}]},"builtin/unusable-image":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: 'example.com/web:' # warning: image "example.com/web:" has a tag that is empty, so the Pod cannot start
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
    - name: web
      image: example.com/web:1
`}]},"builtin/unusable-job-template":{fail:[{file:`fail.yaml`,text:`apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: 0 6 * * *
  jobTemplate:
    metadata:
      labels: {report: daily sales} # warning: every Job from this template would be refused: label value "daily sales" contains a space
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: batch/v1
kind: CronJob
metadata:
  name: report
spec:
  schedule: 0 6 * * *
  jobTemplate:
    metadata:
      labels: {report: daily-sales}
    spec:
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: report
              image: example.com/report:1
`}]},"builtin/unusable-pod-template":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/unusable-stateful-set-name":{fail:[{file:`fail.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps/v1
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
`}]},"builtin/unusable-tls-secret":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Secret
metadata:
  name: web
type: kubernetes.io/tls
stringData:
  tls.crt: changeme # warning: tls.crt holds no certificate in PEM form
  tls.key: changeme
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"builtin/unusual-node-port":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: NodePort
  ports:
    - port: 80
      nodePort: 8080 # warning: nodePort 8080 is outside 30000 to 32767, the range that a cluster allows by default
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  type: NodePort
  ports:
    - port: 80
      nodePort: 30080
`}]},"cert-manager/invalid-certificate":{fail:[{file:`fail.yaml`,text:`apiVersion: cert-manager.io/v1
kind: Certificate # notice: no schema for Certificate (cert-manager.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 90d # warning: duration "90d" is not a duration
`}],pass:[{file:`pass.yaml`,text:`apiVersion: cert-manager.io/v1
kind: Certificate # notice: no schema for Certificate (cert-manager.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: web
spec:
  secretName: web-tls
  issuerRef: {kind: ClusterIssuer, name: acme}
  dnsNames: [shop.example.com]
  duration: 2160h
`}]},"cert-manager/invalid-issuer":{fail:[{file:`fail.yaml`,text:`apiVersion: cert-manager.io/v1
kind: ClusterIssuer # notice: no schema for ClusterIssuer (cert-manager.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: acme
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - dns01:
          cloudflare:
            apiTokenSecretRef: {name: cloudflare} # warning: key is required
`}],pass:[{file:`pass.yaml`,text:`apiVersion: cert-manager.io/v1
kind: ClusterIssuer # notice: no schema for ClusterIssuer (cert-manager.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: acme
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - dns01:
          cloudflare:
            apiTokenSecretRef: {name: cloudflare, key: token}
`}]},"cert-manager/release-dependent-field":{fail:[{file:`fail.yaml`,text:`apiVersion: cert-manager.io/v1
kind: Issuer # notice: no schema for Issuer (cert-manager.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: acme
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - http01:
          ingress:
            ingressClassName: nginx
            class: nginx # warning: class cannot be set together with ingressClassName, in cert-manager 1.19 and later
`}],pass:[{file:`pass.yaml`,text:`apiVersion: cert-manager.io/v1
kind: Issuer # notice: no schema for Issuer (cert-manager.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: acme
spec:
  acme:
    server: https://acme.example.com/directory
    privateKeySecretRef: {name: account}
    solvers:
      - http01:
          ingress:
            ingressClassName: nginx
`}]},"crd/deprecated-version":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"crd/failed-rule":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"crd/invalid-value":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"crd/misspelt-kind":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"crd/unknown-field":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"crd/unknown-kind":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"crd/unserved-version":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"crd/wrong-type":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"external-secrets/excluded-namespace":{fail:[{file:`fail.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ClusterSecretStore # notice: no schema for ClusterSecretStore (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: vault
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  conditions:
    - namespaces: [billing]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret # notice: no schema for ExternalSecret (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: login
  namespace: shop
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault} # warning: ClusterSecretStore "vault" does not serve the namespace "shop", which meets none of its conditions
  dataFrom: [{extract: {key: shop}}]
`}],pass:[{file:`pass.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ClusterSecretStore # notice: no schema for ClusterSecretStore (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: vault
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  conditions:
    - namespaces: [billing, shop]
---
apiVersion: external-secrets.io/v1
kind: ExternalSecret # notice: no schema for ExternalSecret (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: login
  namespace: shop
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
`}]},"external-secrets/invalid-external-secret":{fail:[{file:`fail.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ExternalSecret # notice: no schema for ExternalSecret (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: login
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  data:
    - secretKey: user
      remoteRef: {key: shop, property: user}
    - secretKey: user # warning: secretKey "user" is used twice
      remoteRef: {key: shop, property: password}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ExternalSecret # notice: no schema for ExternalSecret (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: login
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  data:
    - secretKey: user
      remoteRef: {key: shop, property: user}
    - secretKey: password
      remoteRef: {key: shop, property: password}
`}]},"external-secrets/invalid-store":{fail:[{file:`fail.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ClusterSecretStore # notice: no schema for ClusterSecretStore (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: vault
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  conditions:
    - namespaceRegexes: ["*-prod"] # warning: namespaceRegexes[0] "*-prod" is not a regular expression: missing argument to repetition operator
`}],pass:[{file:`pass.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ClusterSecretStore # notice: no schema for ClusterSecretStore (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: vault
spec:
  provider:
    aws: {service: SecretsManager, region: eu-west-1}
  conditions:
    - namespaceRegexes: [".*-prod"]
`}]},"external-secrets/release-dependent-field":{fail:[{file:`fail.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ExternalSecret # notice: no schema for ExternalSecret (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: login
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target:
    template:
      type: bootstrap.kubernetes.io/token # warning: a template cannot make a token for the cluster, as type "bootstrap.kubernetes.io/token" does, in External Secrets 2.4.1 and later
`}],pass:[{file:`pass.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ExternalSecret # notice: no schema for ExternalSecret (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: login
spec:
  secretStoreRef: {kind: ClusterSecretStore, name: vault}
  dataFrom: [{extract: {key: shop}}]
  target:
    template:
      type: kubernetes.io/basic-auth
`}]},"external-secrets/unusable-cluster-external-secret":{fail:[{file:`fail.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret # notice: no schema for ClusterExternalSecret (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: login
spec:
  namespaces: [shop]
  externalSecretSpec:
    secretStoreRef: {kind: ClusterSecretStore, name: vault}
    dataFrom: [{extract: {key: shop}}]
    refreshInterval: 1d # warning: refreshInterval "1d" is not a duration
`}],pass:[{file:`pass.yaml`,text:`apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret # notice: no schema for ClusterExternalSecret (external-secrets.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: login
spec:
  namespaces: [shop]
  externalSecretSpec:
    secretStoreRef: {kind: ClusterSecretStore, name: vault}
    dataFrom: [{extract: {key: shop}}]
    refreshInterval: 24h
`}]},"flux/bad-substitution":{fail:[{file:`app/web.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
data:
  run.sh: |
    hosts=(a b)
    ping "\${hosts[0]}.\${DOMAIN}" # error: Flux cannot parse what starts with "\${hosts[" as a variable, and then applies nothing
`},{file:`cluster/app.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild:
    substitute: {DOMAIN: example.com}
`}],pass:[{file:`app/web.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
data:
  run.sh: |
    hosts=(a b)
    ping "$\${hosts[0]}.\${DOMAIN}"
`},{file:`cluster/app.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild:
    substitute: {DOMAIN: example.com}
`}]},"flux/dependency-cycle":{fail:[{file:`apps/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: apps
  namespace: default
`},{file:`cluster/flux.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 2 objects was checked
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: storage # error: Kustomization flux-system/apps never becomes ready: it depends on Kustomization flux-system/storage, which depends on Kustomization flux-system/apps
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: storage, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./storage
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: apps
`},{file:`storage/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: storage
  namespace: default
`}],pass:[{file:`apps/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: apps
  namespace: default
`},{file:`cluster/flux.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 2 objects was checked
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: storage
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: storage, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./storage
  sourceRef: {kind: GitRepository, name: flux-system}
`},{file:`storage/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: storage
  namespace: default
`}]},"flux/missing-decryption":{fail:[{file:`app/secret.yaml`,text:`apiVersion: v1
kind: Secret # error: this Secret is encrypted with SOPS, and Flux Kustomization flux-system/app has no decryption, so it applies nothing
metadata:
  name: web
  namespace: shop
stringData:
  password: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str] # notice: this object has 1 encrypted value, so only the rest of it was checked
sops:
  mac: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str]
`},{file:`cluster/app.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
`}],pass:[{file:`app/secret.yaml`,text:`apiVersion: v1
kind: Secret
metadata:
  name: web
  namespace: shop
stringData:
  password: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str] # notice: this object has 1 encrypted value, so only the rest of it was checked
sops:
  mac: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str]
`},{file:`cluster/app.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
  decryption:
    provider: sops
    secretRef: {name: sops-age}
`}]},"flux/missing-dependency":{fail:[{file:`apps/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: apps
  namespace: default
`},{file:`cluster/flux.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 2 objects was checked
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: storgae # warning: dependsOn names the Kustomization "flux-system/storgae", which is not in the files
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: storage, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./storage
  sourceRef: {kind: GitRepository, name: flux-system}
`},{file:`storage/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: storage
  namespace: default
`}],pass:[{file:`apps/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: apps
  namespace: default
`},{file:`cluster/flux.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 2 objects was checked
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: storage
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: storage, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./storage
  sourceRef: {kind: GitRepository, name: flux-system}
`},{file:`storage/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: storage
  namespace: default
`}]},"flux/missing-source":{fail:[{file:`apps/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: apps
  namespace: default
`},{file:`cluster/flux.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 2 objects was checked
metadata: {name: apps, namespace: shop}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef:
    kind: GitRepository
    name: flux-system # warning: the source is the GitRepository "shop/flux-system", which is not in the files; there is one in the namespace "flux-system"
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./cluster
  sourceRef: {kind: GitRepository, name: flux-system}
`}],pass:[{file:`apps/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: apps
  namespace: default
`},{file:`cluster/flux.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 2 objects was checked
metadata: {name: apps, namespace: shop}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef:
    kind: GitRepository
    name: flux-system
    namespace: flux-system
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: flux-system, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./cluster
  sourceRef: {kind: GitRepository, name: flux-system}
`}]},"flux/stray-file":{fail:[{file:`app/values.yaml`,text:`replicaCount: 2 # error: Flux takes all the YAML below "app" for manifests, and fails on this, which has no kind
`},{file:`app/web.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
data:
  mode: fast
`},{file:`cluster/app.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
`}],pass:[{file:`app/kustomization.yaml`,text:`resources: [web.yaml]
`},{file:`app/values.yaml`,text:`replicaCount: 2
`},{file:`app/web.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
data:
  mode: fast
`},{file:`cluster/app.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
`}]},"flux/unset-variable":{fail:[{file:`app/web.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
data:
  run.sh: |
    ping "\${DOMAIN}"
    rm -rf "\${WORKDIR}/cache" # warning: the variable WORKDIR is not set: kustomize-controller fails on that from 1.9, and empties it before
`},{file:`cluster/app.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild:
    substitute: {DOMAIN: example.com}
`}],pass:[{file:`app/web.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
data:
  run.sh: |
    ping "\${DOMAIN}"
    rm -rf "$\${WORKDIR}/cache"
`},{file:`cluster/app.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 1 object was checked
metadata:
  name: app
  namespace: flux-system
spec:
  interval: 10m
  prune: true
  path: ./app
  sourceRef: {kind: GitRepository, name: flux-system}
  postBuild:
    substitute: {DOMAIN: example.com}
`}]},"gate/encrypted-value":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  password: ENC[AES256_GCM,data:c2VjcmV0,iv:aXY=,tag:dGFn,type:str] # notice: this object has 1 encrypted value, so only the rest of it was checked
sops:
  mac: ENC[AES256_GCM,data:bWFj,iv:aXY=,tag:dGFn,type:str]
  version: 3.9.0
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Secret
metadata:
  name: database
data:
  password: ZXhhbXBsZQ==
`}]},"gate/invalid-ignore":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web # manifest-gate: ignore builtin/invalid-nmae # warning: there is no rule "builtin/invalid-nmae" to ignore
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: slow
  mode: fast # manifest-gate: ignore yaml/duplicate-key -- our generator appends overrides
`}]},"gate/invalid-list":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
items: [] # error: kubectl takes an object with items for a list, and would never apply this "ConfigMap"
---
apiVersion: v1
kind: List
items:
  - web.yaml # error: this item is text, not an object
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
`}]},"gate/missing-type":{fail:[{file:`fail.yaml`,text:`apiversion: v1 # error: this manifest has "apiversion" but no apiVersion
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1 # error: this manifest has no kind
metadata:
  name: web
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
`}]},"gate/not-in-target":{fail:[{file:`.manifest-gate.yaml`,text:`targets:
  - name: shop
    paths: [app]
`},{file:`app/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:`jobs/settings.yaml`,text:`apiVersion: v1 # notice: this file is in none of the listed targets, so it was not checked
kind: ConfigMap
metadata:
  name: backup
`}],pass:[{file:`.manifest-gate.yaml`,text:`targets:
  - name: shop
    paths: [app, jobs]
`},{file:`app/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:`jobs/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: backup
`}]},"gate/not-rendered":{fail:[{file:`debug/kustomization.yaml`,text:`apiVersion: kustomize.config.k8s.io/v1alpha1 # notice: no kustomization includes this component, so it was not checked
kind: Component
resources:
  - settings.yaml
`},{file:`debug/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}],pass:[{file:`debug/kustomization.yaml`,text:`apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - settings.yaml
`},{file:`debug/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`},{file:`dev/kustomization.yaml`,text:`components:
  - ../debug
`}]},"gate/stray-document":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
data: # error: this document has no apiVersion, kind or metadata, so kubectl fails on the file
  mode: fast
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  mode: fast
`}]},"gate/unrendered-template":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .name }} # warning: this file is a template outside any chart, so nothing in it was checked
data:
  level: {{ .level }}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: alerts
data:
  title: "{{ .Status }}"
`}]},"gate/unresolved-placeholder":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports:
    - port: \${PORT} # notice: the variable PORT has no value, so what depends on it here was not checked
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: scripts
data:
  start.sh: cd \${HOME}
`}]},"gate/unused-ignore":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web # manifest-gate: ignore builtin/invalid-name -- legacy # warning: there is no finding of builtin/invalid-name here to ignore
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: slow
  # manifest-gate: ignore yaml/duplicate-key -- our generator appends overrides
  mode: fast
`}]},"gateway/conflicting-listeners":{fail:[{file:`fail.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
    - {name: raw, port: 80, protocol: TCP} # warning: port 80 cannot serve TCP, since listener "http" has it for HTTP
`}],pass:[{file:`pass.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
    - {name: raw, port: 8080, protocol: TCP}
`}]},"gateway/listener-set-not-allowed":{fail:[{file:`fail.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet # notice: no schema for ListenerSet (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: shop, namespace: network}
spec:
  parentRef: {name: edge} # warning: Gateway "edge" takes ListenerSets of no namespace, so this one is not served
  listeners:
    - {name: shop, port: 80, protocol: HTTP, hostname: shop.example.com}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  allowedListeners: {namespaces: {from: Same}}
  listeners:
    - {name: http, port: 80, protocol: HTTP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet # notice: no schema for ListenerSet (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: shop, namespace: network}
spec:
  parentRef: {name: edge}
  listeners:
    - {name: shop, port: 80, protocol: HTTP, hostname: shop.example.com}
`}]},"gateway/missing-grant":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  ports: [{port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: network}
spec:
  parentRefs:
    - name: edge
  rules:
    - backendRefs:
        - {name: web, namespace: shop, port: 80} # warning: no ReferenceGrant in namespace "shop" lets the HTTPRoutes of "network" use Service "web"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop}
spec:
  ports: [{port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: network}
spec:
  parentRefs:
    - name: edge
  rules:
    - backendRefs:
        - {name: web, namespace: shop, port: 80}
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant # notice: no schema for ReferenceGrant (gateway.networking.k8s.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: routes, namespace: shop}
spec:
  from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: network}]
  to: [{group: '', kind: Service}]
`}]},"gateway/missing-listener":{fail:[{file:`fail.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: network}
spec:
  parentRefs:
    - {name: edge, sectionName: web} # warning: Gateway "edge" has no listener "web"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: network}
spec:
  parentRefs:
    - {name: edge, sectionName: http}
`}]},"gateway/missing-parent":{fail:[{file:`fail.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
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
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - name: edge # warning: namespace "shop" has no Gateway "edge", but "network" has one
`}],pass:[{file:`pass.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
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
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - {name: edge, namespace: network}
`}]},"gateway/route-not-allowed":{fail:[{file:`fail.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - {name: edge, namespace: network} # warning: listener "http" of Gateway "edge" takes routes of the same namespace only, and this one is in "shop"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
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
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: shop}
spec:
  parentRefs:
    - {name: edge, namespace: network}
`}]},"gateway/unmatched-hostname":{fail:[{file:`fail.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP, hostname: '*.example.com'}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: network}
spec:
  parentRefs:
    - name: edge
  hostnames:
    - www.example.com
    - example.com # warning: hostname "example.com" is never served: this route attaches to Gateway "edge" only for "*.example.com"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: gateway.networking.k8s.io/v1
kind: Gateway # notice: no schema for Gateway (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: edge, namespace: network}
spec:
  gatewayClassName: envoy
  listeners:
    - {name: http, port: 80, protocol: HTTP, hostname: '*.example.com'}
    - {name: apex, port: 80, protocol: HTTP, hostname: example.com}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute # notice: no schema for HTTPRoute (gateway.networking.k8s.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata: {name: web, namespace: network}
spec:
  parentRefs:
    - name: edge
  hostnames:
    - www.example.com
    - example.com
`}]},"helm/crd-beside-object":{fail:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Queue, plural: queues }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            length: { type: integer }
`},{file:`web/templates/queue.yaml`,text:`apiVersion: example.com/v1
kind: Queue # warning: Helm looks up "Queue" in example.com/v1 before it creates the CRD from the same chart's templates, and fails
metadata:
  name: orders
length: 10
`}],pass:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/crds/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Queue, plural: queues }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            length: { type: integer }
`},{file:`web/templates/queue.yaml`,text:`apiVersion: example.com/v1
kind: Queue
metadata:
  name: orders
length: 10
`}]},"helm/crds-not-upgraded":{fail:[{file:`before/web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`before/web/crds/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Queue, plural: queues }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            length: { type: integer }
`},{file:`before/web/templates/queue.yaml`,text:`apiVersion: example.com/v1
kind: Queue
metadata:
  name: orders
length: 10
`},{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/crds/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Queue, plural: queues }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            length: { type: integer }
            retries: { type: integer }
`},{file:`web/templates/queue.yaml`,text:`apiVersion: example.com/v1
kind: Queue
metadata:
  name: orders
length: 10
retries: 3 # warning: an upgrade does not apply the change to crds/, and without it Queue has no field "retries"
`}],pass:[{file:`before/web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`before/web/crds/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Queue, plural: queues }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            length: { type: integer }
`},{file:`before/web/templates/queue.yaml`,text:`apiVersion: example.com/v1
kind: Queue
metadata:
  name: orders
length: 10
`},{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/crds/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: queues.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: Queue, plural: queues }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            length: { type: integer }
            retries: { type: integer }
`},{file:`web/templates/queue.yaml`,text:`apiVersion: example.com/v1
kind: Queue
metadata:
  name: orders
length: 10
`}]},"helm/fails-on-upgrade":{fail:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
{{- if .Release.IsUpgrade }}
  labels:
    phase: second run # warning: on an upgrade, label value "second run" contains a space
{{- end }}
`}],pass:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
{{- if .Release.IsUpgrade }}
  labels:
    phase: second-run
{{- end }}
`}]},"helm/hook-not-deleted":{fail:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: hook-failed # warning: the policy "hook-failed" keeps this hook after it succeeds, so Helm 3 fails to create it at the next upgrade
`}],pass:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: hook-failed,before-hook-creation
`}]},"helm/not-owned":{fail:[{file:`before/web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`before/web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install
`},{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed # warning: the object was a hook, which stays in the cluster, and Helm refuses an object that exists and is not the release's
`}],pass:[{file:`before/web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`before/web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install
`},{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}]},"helm/release-too-large":{fail:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web # warning: the release takes about 1221 KiB when compressed, and does not fit the Secret of 1024 KiB that Helm stores it in
version: 1.0.0
`},{file:`web/templates/parts.yaml`,text:`{{- range $part := until 9 }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: part-{{ $part }}
data:
  sums: "{{ range until 3000 }}{{ sha256sum (print $part "-" .) }}{{ end }}"
{{- end }}
`}],pass:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/parts.yaml`,text:`{{- range $part := until 6 }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: part-{{ $part }}
data:
  sums: "{{ range until 3000 }}{{ sha256sum (print $part "-" .) }}{{ end }}"
{{- end }}
`}]},"helm/unknown-hook":{fail:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: preinstall # warning: Helm does not know the hook "preinstall", so it leaves the object out
`}],pass:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  annotations:
    helm.sh/hook: pre-install
`}]},"helm/unread-value":{fail:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/ci/disk-values.yaml`,text:`persistance: # warning: the chart "web" does not read the value persistance
  enabled: true
`},{file:`web/templates/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  persistent: {{ .Values.persistence.enabled | quote }}
`},{file:`web/values.yaml`,text:`persistence:
  enabled: false
`}],pass:[{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/ci/disk-values.yaml`,text:`persistence:
  enabled: true
`},{file:`web/templates/config.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  persistent: {{ .Values.persistence.enabled | quote }}
`},{file:`web/values.yaml`,text:`persistence:
  enabled: false
`}]},"helm/version-suffix":{fail:[{file:`release.yaml`,text:`apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease # notice: no schema for HelmRelease (helm.toolkit.fluxcd.io/v2): only the metadata of its 1 object was checked
metadata:
  name: web
  namespace: default
spec:
  interval: 10m
  chart:
    spec:
      chart: ./web
      reconcileStrategy: Revision
      sourceRef: { kind: GitRepository, name: flux-system }
`},{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  labels:
    chart: web-{{ .Chart.Version }} # error: with the commit that reconcileStrategy: Revision adds to the chart's version, label value "web-1.0.0+commit000000" contains "+"
`}],pass:[{file:`release.yaml`,text:`apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease # notice: no schema for HelmRelease (helm.toolkit.fluxcd.io/v2): only the metadata of its 1 object was checked
metadata:
  name: web
  namespace: default
spec:
  interval: 10m
  chart:
    spec:
      chart: ./web
      reconcileStrategy: Revision
      sourceRef: { kind: GitRepository, name: flux-system }
`},{file:`web/Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`web/templates/seed.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: seed
  labels:
    chart: web-{{ .Chart.Version | replace "+" "_" }}
`}]},"ingress/duplicate-path":{fail:[{file:`fail.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: web, port: {number: 80}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: api, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: / # warning: Ingress shop/web of class "nginx" already has host "shop.example.com" and path "/", and only one of them gets the requests
            pathType: Prefix
            backend: {service: {name: api, port: {number: 80}}}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: web, port: {number: 80}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: api, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /api
            pathType: Prefix
            backend: {service: {name: api, port: {number: 80}}}
`}]},"ingress/moved-path":{fail:[{file:`before/ingress.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: web, port: {number: 80}}}
`},{file:`before/nginx.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec: {controller: k8s.io/ingress-nginx}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: controller, namespace: ingress}
spec:
  selector: {matchLabels: {app: controller}}
  template:
    metadata: {labels: {app: controller}}
    spec:
      containers:
        - name: controller
          image: registry.k8s.io/ingress-nginx/controller:v1.15.1
          args: [/nginx-ingress-controller, '--validating-webhook=:8443']
---
apiVersion: v1
kind: Service
metadata: {name: admission, namespace: ingress}
spec:
  selector: {app: controller}
  ports: [{port: 443, targetPort: 8443}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: ingress-nginx}
webhooks:
  - name: validate.nginx.ingress.kubernetes.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: admission, namespace: ingress}}
    rules:
      - {apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [ingresses]}
`},{file:`ingress.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: shop, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: / # warning: the webhook of ingress-nginx refuses host "shop.example.com" and path "/" as long as Ingress shop/web has them in the cluster
            pathType: Prefix
            backend: {service: {name: shop, port: {number: 80}}}
`},{file:`nginx.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec: {controller: k8s.io/ingress-nginx}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: controller, namespace: ingress}
spec:
  selector: {matchLabels: {app: controller}}
  template:
    metadata: {labels: {app: controller}}
    spec:
      containers:
        - name: controller
          image: registry.k8s.io/ingress-nginx/controller:v1.15.1
          args: [/nginx-ingress-controller, '--validating-webhook=:8443']
---
apiVersion: v1
kind: Service
metadata: {name: admission, namespace: ingress}
spec:
  selector: {app: controller}
  ports: [{port: 443, targetPort: 8443}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: ingress-nginx}
webhooks:
  - name: validate.nginx.ingress.kubernetes.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: admission, namespace: ingress}}
    rules:
      - {apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [ingresses]}
`}],pass:[{file:`before/ingress.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: web, port: {number: 80}}}
`},{file:`before/nginx.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec: {controller: k8s.io/ingress-nginx}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: controller, namespace: ingress}
spec:
  selector: {matchLabels: {app: controller}}
  template:
    metadata: {labels: {app: controller}}
    spec:
      containers:
        - name: controller
          image: registry.k8s.io/ingress-nginx/controller:v1.15.1
          args: [/nginx-ingress-controller, '--validating-webhook=:8443']
---
apiVersion: v1
kind: Service
metadata: {name: admission, namespace: ingress}
spec:
  selector: {app: controller}
  ports: [{port: 443, targetPort: 8443}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: ingress-nginx}
webhooks:
  - name: validate.nginx.ingress.kubernetes.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: admission, namespace: ingress}}
    rules:
      - {apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [ingresses]}
`},{file:`ingress.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, namespace: shop}
spec:
  ingressClassName: nginx
  rules:
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: {service: {name: shop, port: {number: 80}}}
`},{file:`nginx.yaml`,text:`apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx}
spec: {controller: k8s.io/ingress-nginx}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: controller, namespace: ingress}
spec:
  selector: {matchLabels: {app: controller}}
  template:
    metadata: {labels: {app: controller}}
    spec:
      containers:
        - name: controller
          image: registry.k8s.io/ingress-nginx/controller:v1.15.1
          args: [/nginx-ingress-controller, '--validating-webhook=:8443']
---
apiVersion: v1
kind: Service
metadata: {name: admission, namespace: ingress}
spec:
  selector: {app: controller}
  ports: [{port: 443, targetPort: 8443}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: ingress-nginx}
webhooks:
  - name: validate.nginx.ingress.kubernetes.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {service: {name: admission, namespace: ingress}}
    rules:
      - {apiGroups: [networking.k8s.io], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [ingresses]}
`}]},"knative/changed-author":{fail:[{file:`app.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: bob # warning: the annotation "serving.knative.dev/creator" is for Knative to set, so a second apply of this file can be refused # error: serving.knative.dev/creator changes from "alice" to "bob", and it cannot change
spec:
  traffic:
    - { configurationName: web, percent: 100 }
`},{file:`before/app.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice
spec:
  traffic:
    - { configurationName: web, percent: 100 }
`}],pass:[{file:`app.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice # warning: the annotation "serving.knative.dev/creator" is for Knative to set, so a second apply of this file can be refused
spec:
  traffic:
    - { configurationName: shop, percent: 100 }
`},{file:`before/app.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Route
metadata:
  name: web
  annotations:
    serving.knative.dev/creator: alice
spec:
  traffic:
    - { configurationName: web, percent: 100 }
`}]},"knative/changed-revision":{fail:[{file:`app.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/deprecated-key":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/forbidden-key":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/ineffective-value":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/invalid-autoscaling":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/invalid-domain-mapping":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: shop # error: name "shop" has no dot
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1beta1
kind: DomainMapping
metadata:
  name: shop.example.com
spec:
  ref: { apiVersion: serving.knative.dev/v1, kind: Service, name: web }
`}]},"knative/invalid-name":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web.shop # error: name "web.shop" contains "."
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web-shop
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}]},"knative/invalid-revision":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/invalid-traffic":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/invalid-value":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/managed-key":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      containers:
        - image: example.com/web:1
`}]},"knative/misplaced-key":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/needs-cluster-setting":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      timeoutSeconds: 900 # warning: timeoutSeconds 900 is above 600, Knative's limit as shipped
      containers:
        - image: example.com/web:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: web
spec:
  template:
    spec:
      timeoutSeconds: 600
      containers:
        - image: example.com/web:1
`}]},"knative/refused-second-apply":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/shadowed-key":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/unknown-key":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"knative/unusable-queue-resources":{fail:[{file:`fail.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: serving.knative.dev/v1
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
`}]},"kyverno/invalid-policy":{fail:[{file:`fail.yaml`,text:`apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy # notice: no schema for ValidatingPolicy (policies.kyverno.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: own-registry
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
  variables:
    - name: images
      expression: object.spec.containers.map(c, c.image)
  validations:
    - expression: variables.image.all(i, image(i).registry() == 'example.com') # error: expression does not compile at character 11: there is no field "image"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy # notice: no schema for ValidatingPolicy (policies.kyverno.io/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: own-registry
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}
  variables:
    - name: images
      expression: object.spec.containers.map(c, c.image)
  validations:
    - expression: variables.images.all(i, image(i).registry() == 'example.com')
`}]},"openyurt/changed-app-set":{fail:[{file:`app.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not fully checked: there is no schema for "YurtAppSet"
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
`},{file:`before/app.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
kind: YurtAppSet # notice: no schema for YurtAppSet (apps.openyurt.io/v1beta1): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not fully checked: there is no schema for "YurtAppSet"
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
`},{file:`before/app.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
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
`}]},"openyurt/changed-node":{fail:[{file:`app.yaml`,text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: mill # error: apps.openyurt.io/nodepool changes from "plant" to "mill", and OpenYurt refuses that on a Node
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: plant
`}],pass:[{file:`app.yaml`,text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: plant
    site: north
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: plant
`}]},"openyurt/changed-node-pool":{fail:[{file:`app.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not fully checked: there is no schema for "NodePool"
metadata:
  name: plant
spec:
  type: Cloud # error: type changes from "Edge" to "Cloud", and OpenYurt refuses that in a NodePool
`},{file:`before/app.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool
metadata:
  name: plant
spec: {}
`}],pass:[{file:`app.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not fully checked: there is no schema for "NodePool"
metadata:
  name: plant
spec:
  type: Edge
`},{file:`before/app.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool
metadata:
  name: plant
spec: {}
`}]},"openyurt/changed-united-deployment":{fail:[{file:`app.yaml`,text:`apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment # notice: no schema for UnitedDeployment (apps.openyurt.io/v1alpha1): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not fully checked: there is no schema for "UnitedDeployment"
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
`},{file:`before/app.yaml`,text:`apiVersion: apps.openyurt.io/v1alpha1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: apps.openyurt.io/v1alpha1
kind: UnitedDeployment # notice: no schema for UnitedDeployment (apps.openyurt.io/v1alpha1): in its 1 object, only the metadata and the fields that rules read were checked # warning: the change to this object was not fully checked: there is no schema for "UnitedDeployment"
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
`},{file:`before/app.yaml`,text:`apiVersion: apps.openyurt.io/v1alpha1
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
`}]},"openyurt/deprecated-key":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    alibabacloud.com/is-edge-worker: "true" # warning: the label "alibabacloud.com/is-edge-worker" is deprecated
  containers:
    - {name: web, image: nginx}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    openyurt.io/is-edge-worker: "true"
  containers:
    - {name: web, image: nginx}
`}]},"openyurt/ignored-field":{fail:[{file:`fail.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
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
`}]},"openyurt/ineffective-value":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    openyurt.io/topologyKeys: topology.kubernetes.io/zone # warning: the value "topology.kubernetes.io/zone" of "openyurt.io/topologyKeys" is not one that OpenYurt knows, so traffic is not kept in the node or the pool
spec:
  ports:
    - port: 80
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    openyurt.io/topologyKeys: openyurt.io/nodepool
spec:
  ports:
    - port: 80
`}]},"openyurt/invalid-app-set":{fail:[{file:`fail.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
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
`}]},"openyurt/invalid-node-pool":{fail:[{file:`fail.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
spec:
  type: Cloud
  hostNetwork: true # error: a pool of the type "Cloud" cannot have hostNetwork
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
spec:
  type: Edge
  hostNetwork: true
`}]},"openyurt/invalid-united-deployment":{fail:[{file:`fail.yaml`,text:`apiVersion: apps.openyurt.io/v1alpha1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps.openyurt.io/v1alpha1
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
`}]},"openyurt/managed-key":{fail:[{file:`fail.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps.openyurt.io/v1beta1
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
`}]},"openyurt/misplaced-key":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
  labels:
    svc.openyurt.io/discard: "true" # warning: the label "svc.openyurt.io/discard" is read only from annotations
spec:
  ports:
    - port: 80
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    svc.openyurt.io/discard: "true"
spec:
  ports:
    - port: 80
`}]},"openyurt/release-dependent-field":{fail:[{file:`fail.yaml`,text:`apiVersion: apps.openyurt.io/v1alpha1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps.openyurt.io/v1alpha1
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
`}]},"openyurt/shadowed-key":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: hangzhou
    apps.openyurt.io/desired-nodepool: beijing # warning: the label "apps.openyurt.io/desired-nodepool" is not read, because "apps.openyurt.io/nodepool" is set too
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Node
metadata:
  name: edge-1
  labels:
    apps.openyurt.io/nodepool: hangzhou
`}]},"openyurt/undefined-pool":{fail:[{file:`fail.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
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
`}]},"openyurt/unknown-key":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/node-pool: hangzhou # warning: OpenYurt does not know the label "apps.openyurt.io/node-pool"
  containers:
    - {name: web, image: nginx}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeSelector:
    apps.openyurt.io/nodepool: hangzhou
  containers:
    - {name: web, image: nginx}
`}]},"openyurt/unusable-node-pool":{fail:[{file:`fail.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
spec:
  labels:
    site: West Lake # warning: label value "West Lake" contains a space
  taints:
    - key: example.com/edge
      effect: NoScheduling # warning: effect "NoScheduling" is not supported
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apps.openyurt.io/v1beta2
kind: NodePool # notice: no schema for NodePool (apps.openyurt.io/v1beta2): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: hangzhou
spec:
  labels:
    site: west-lake
  taints:
    - key: example.com/edge
      effect: NoSchedule
`}]},"order/before-prerequisite":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"order/dependency-cycle":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"order/invalid-apply-before":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    mia-platform.eu/apply-before-kinds: secret # warning: "secret" is not a known kind, so it does not move this object earlier
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    mia-platform.eu/apply-before-kinds: Secret
`}]},"order/invalid-depends-on":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"order/invalid-wave":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    argocd.argoproj.io/sync-wave: first # warning: the sync wave "first" is not a whole number, so it counts as 0
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  annotations:
    argocd.argoproj.io/sync-wave: "-1"
`}]},"order/late-prerequisite":{fail:[{file:`apps/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop # warning: the Namespace "shop" comes from Flux Kustomization flux-system/spaces, which waits for this object, so on a new cluster Flux Kustomization flux-system/apps never succeeds
`},{file:`cluster/flux.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 2 objects was checked
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: spaces, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./spaces
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: apps
`},{file:`spaces/shop.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}],pass:[{file:`apps/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
`},{file:`cluster/flux.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization # notice: no schema for Kustomization (kustomize.toolkit.fluxcd.io/v1): only the metadata of its 2 objects was checked
metadata: {name: apps, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: spaces
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: spaces, namespace: flux-system}
spec:
  interval: 10m
  prune: true
  path: ./spaces
  sourceRef: {kind: GitRepository, name: flux-system}
`},{file:`spaces/shop.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}]},"order/misordered-file":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop # warning: Namespace shop, which is its namespace, comes later in this file, so "kubectl apply -f" fails on an empty cluster
---
apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
`}]},"order/missing-dependency":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/apparmor":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/capabilities":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/host-namespaces":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/host-ports":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/host-probes":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/host-process":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/invalid-label":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: Restricted # error: "Restricted" is not a Pod Security level
    pod-security.kubernetes.io/enforce-version: '1.30' # error: "1.30" is not a version of the Pod Security Standards
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/enforce-version: v1.30
`}]},"pod-security/privilege-escalation":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/privileged":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/proc-mount":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
        procMount: Unmasked # warning: container "web" has the procMount "Unmasked", against the baseline level that its namespace enforces; Kubernetes 1.34 refuses this
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/run-as-non-root":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/run-as-user":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
    runAsUser: 0 # warning: runAsUser 0 is root, and under runAsNonRoot the kubelet does not start container "web" # error: the Pod runs as user 0, against the restricted level that its namespace enforces
    seccompProfile: {type: RuntimeDefault}
  containers:
    - name: web
      image: example.com/web:1.4.0
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/seccomp":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/selinux":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/sysctls":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"pod-security/volume-types":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"policy/NAME":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"policy/not-checked":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"policy/unknown-resource":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"prometheus/experimental-promql":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:sample
          expr: limitk(3, queue_length) # warning: expr needs a feature flag: the function limitk is experimental
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:sample
          expr: topk(3, queue_length)
`}]},"prometheus/failing-expression":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:queue
          expr: queue_length[5m] # warning: expr always fails: it gives a range vector, and a rule needs an instant vector or a scalar
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:queue
          expr: max_over_time(queue_length[5m])
`}]},"prometheus/failing-template":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > 500
          annotations:
            summary: The queue of {{ .CommonLabels.shop }} is long. # warning: the template "summary" reads ".CommonLabels", which an alert does not have
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > 500
          annotations:
            summary: The queue of {{ $labels.shop }} is long.
`}]},"prometheus/invalid-expression":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: OrdersFail
          expr: |
            sum(rate(orders_total{result="failed"}[5m]))
            /
            sum(rate(orders_total)) # warning: expr is not valid PromQL: rate needs a range vector, and gets an instant vector
            > 0.05
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: OrdersFail
          expr: |
            sum(rate(orders_total{result="failed"}[5m]))
            /
            sum(rate(orders_total[5m]))
            > 0.05
`}]},"prometheus/invalid-relabeling":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # notice: no schema for ServiceMonitor (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - port: metrics
      metricRelabelings:
        - action: drop
          sourceLabels: [__name__]
          regex: '*_bucket' # warning: regex "*_bucket" is invalid: missing argument to repetition operator
        - action: labeldrop
          sourceLabels: [order_id] # warning: the action labeldrop takes no sourceLabels
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # notice: no schema for ServiceMonitor (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - port: metrics
      metricRelabelings:
        - action: drop
          sourceLabels: [__name__]
          regex: '.*_bucket'
        - action: labeldrop
          regex: order_id
`}]},"prometheus/invalid-rule":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:orders:rate5m
          expr: sum(rate(orders_total[5m]))
          for: 5m # warning: a recording rule cannot have for
        - alert: QueueIsLong
          expr: queue_length > 500
          for: 10min # warning: for "10min" is not a duration
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:orders:rate5m
          expr: sum(rate(orders_total[5m]))
        - alert: QueueIsLong
          expr: queue_length > 500
          for: 10m
`}]},"prometheus/invalid-template":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > 500
          annotations:
            summary: '{{ $value | humanise }} orders are waiting.' # warning: "summary" is not a valid template: the function "humanise" is not defined
            description: |
              The queue is in {{ $labels.namespace }}.
              Its shop is {{ $label.shop }}. # warning: "description" is not a valid template: the variable "$label" is not defined
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > 500
          annotations:
            summary: '{{ $value | humanize }} orders are waiting.'
            description: |
              The queue is in {{ $labels.namespace }}.
              Its shop is {{ $labels.shop }}.
`}]},"prometheus/log-query":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: PaymentsFail
          expr: sum(rate({app="shop"} |= "payment failed" [5m])) > 0 # notice: expr is LogQL, which Prometheus cannot read and the gate does not check
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: PaymentsFail
          expr: sum(rate(failed_payments_total[5m])) > 0
`}]},"prometheus/missing-port":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: shop
  labels:
    app: shop
spec:
  selector:
    app: shop
  ports:
    - name: http-metrics
      port: 9090
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # notice: no schema for ServiceMonitor (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - port: metrics # warning: there is no port named "metrics" in Service shop
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: shop
  labels:
    app: shop
spec:
  selector:
    app: shop
  ports:
    - name: http-metrics
      port: 9090
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # notice: no schema for ServiceMonitor (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - port: http-metrics
`}]},"prometheus/not-checked":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > $LIMIT # notice: "$LIMIT" looks like text that a tool replaces, so this value was not checked
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: queue_length > 500
`}]},"prometheus/removed-function":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:smoothed
          expr: holt_winters(queue_length[1h], 0.5, 0.5) # warning: expr needs Prometheus 2: Prometheus 3 has no function holt_winters
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:smoothed
          expr: avg_over_time(queue_length[1h])
`}]},"prometheus/timeout-over-interval":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # notice: no schema for ServiceMonitor (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - port: metrics
      interval: 30s
      scrapeTimeout: 1m # warning: scrapeTimeout "1m" is longer than the interval, which is "30s"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor # notice: no schema for ServiceMonitor (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  selector:
    matchLabels:
      app: shop
  endpoints:
    - port: metrics
      interval: 30s
      scrapeTimeout: 30s
`}]},"prometheus/unknown-name":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: median_over_time(queue_length[1h]) > 500 # warning: "expr" is invalid, unless a later Prometheus takes it: the gate knows no function "median_over_time"
          annotations:
            shop: '{{ $labels.shop | default "main" }}' # warning: "shop" is invalid, unless a later Prometheus takes it: the gate knows no function "default"
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - alert: QueueIsLong
          expr: quantile_over_time(0.5, queue_length[1h]) > 500
          annotations:
            shop: '{{ or $labels.shop "main" }}'
`}]},"prometheus/utf8-name":{fail:[{file:`fail.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop-orders # warning: the metric name "shop-orders" is only valid with the UTF-8 names of Prometheus 3
          expr: sum(orders_total)
          labels:
            app.kubernetes.io/name: shop # warning: the label name "app.kubernetes.io/name" is only valid with the UTF-8 names of Prometheus 3
`}],pass:[{file:`pass.yaml`,text:`apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule # notice: no schema for PrometheusRule (monitoring.coreos.com/v1): in its 1 object, only the metadata and the fields that rules read were checked
metadata:
  name: shop
spec:
  groups:
    - name: shop
      rules:
        - record: shop:orders
          expr: sum(orders_total)
          labels:
            app: shop
`}]},"refs/cluster-ip-conflict":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"refs/crd-name-conflict":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"refs/default-priority-conflict":{fail:[{file:`fail.yaml`,text:`apiVersion: scheduling.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: scheduling.k8s.io/v1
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
`}]},"refs/duplicate-object":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data: {mode: fast, colour: blue}
`}]},"refs/missing-account":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  serviceAccountName: web # warning: the files create the Namespace "shop" and no ServiceAccount "web" in it, without which no Pod is admitted
  containers:
    - name: web
      image: example.com/web:1.4.0
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  namespace: shop
---
apiVersion: v1
kind: Pod
metadata:
  name: web
  namespace: shop
spec:
  serviceAccountName: web
  containers:
    - name: web
      image: example.com/web:1.4.0
`}]},"refs/missing-key":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"refs/missing-port":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"refs/missing-target-port":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"refs/misspelt-name":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"refs/node-port-conflict":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"refs/refused-duplicate":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"refs/two-owners":{fail:[{file:`.manifest-gate.yaml`,text:`targets:
  - {name: api, paths: [api.yaml], cluster: prod}
  - {name: web, paths: [web.yaml], cluster: prod}
`},{file:`api.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
data:
  level: info
`},{file:`web.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings # warning: ConfigMap shop/settings is deployed by both the target "api" and the target "web", and each overwrites what the other wrote
  namespace: shop
data:
  level: debug
`}],pass:[{file:`.manifest-gate.yaml`,text:`targets:
  - {name: api, paths: [api.yaml], cluster: prod}
  - {name: web, paths: [web.yaml], cluster: prod}
`},{file:`api.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
data:
  level: info
`},{file:`web.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web-settings
  namespace: shop
data:
  level: debug
`}]},"refs/unmatched-selector":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"refs/wrong-kind":{fail:[{file:`fail.yaml`,text:`apiVersion: rbac.authorization.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: rbac.authorization.k8s.io/v1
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
`}]},"refs/wrong-namespace":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"render/empty-base":{fail:[{file:`base/kustomization.yaml`,text:`kind: Kustomization # warning: this kustomization has no field, and kustomize build refuses to include such a one
`},{file:`dev/kustomization.yaml`,text:`resources:
  - ../base
`}],pass:[{file:`base/kustomization.yaml`,text:`kind: Kustomization
resources: []
`},{file:`dev/kustomization.yaml`,text:`resources:
  - ../base
`}]},"render/file-outside-kustomization":{fail:[{file:`base/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`},{file:`dev/kustomization.yaml`,text:`resources:
  - ../base/settings.yaml # warning: "../base/settings.yaml" lies outside this kustomization's directory, which Flux allows and kustomize build refuses
`}],pass:[{file:`base/kustomization.yaml`,text:`resources:
  - settings.yaml
`},{file:`base/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`},{file:`dev/kustomization.yaml`,text:`resources:
  - ../base
`}]},"render/helm-dependency":{fail:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
dependencies:
  - name: db
    version: 1.0.0
    repository: file://database # error: the dependency "db" is in "file://database", which holds no Chart.yaml
`}],pass:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
dependencies:
  - name: db
    version: 1.0.0
`},{file:`charts/db/Chart.yaml`,text:`apiVersion: v2
name: db
version: 1.0.0
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: db
`}]},"render/helm-error":{fail:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ .Values.ingress.host }} # error: the template fails at .Values.ingress.host: what should hold "host" is not set
`}],pass:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ .Values.ingress.host }}
`},{file:`values.yaml`,text:`ingress:
  host: example.com
`}]},"render/helm-missing-api":{fail:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`ci/test-values.yaml`,text:`monitor: true
`},{file:`templates/check.yaml`,text:`{{- if and .Values.monitor (not (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1")) }}
{{- fail "install the Prometheus operator first" }} # warning: the chart needs the API "monitoring.coreos.com/v1", and the gate found no CRD that serves it
{{- end }}
`}],pass:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`ci/test-values.yaml`,text:`monitor: false
`},{file:`templates/check.yaml`,text:`{{- if and .Values.monitor (not (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1")) }}
{{- fail "install the Prometheus operator first" }}
{{- end }}
`}]},"render/helm-missing-value":{fail:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ required "set host" .Values.host }} # warning: the chart was not checked, because its default values are not enough: set host
`}],pass:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`ci/test-values.yaml`,text:`host: example.com
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: {{ required "set host" .Values.host }}
`}]},"render/helm-schema-skipped":{fail:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: db
`},{file:`values.schema.json`,text:`{ "$ref": "common.json", "$comment": " # notice: the values were not checked against a values.schema.json, because "common.json" could not be read: the chart has no such file
`}],pass:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  host: db
`},{file:`values.schema.json`,text:`{ "$ref": "#/$defs/common", "$defs": { "common": { "type": "object" } } }
`}]},"render/helm-unknown-input":{fail:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  cluster: {{ (lookup "v1" "Namespace" "" "kube-system").metadata.uid }} # notice: the chart was not fully checked, because the template needs what lookup finds in the cluster
`}],pass:[{file:`Chart.yaml`,text:`apiVersion: v2
name: web
version: 1.0.0
`},{file:`templates/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  cluster: {{ lookup "v1" "Namespace" "" "kube-system" | dig "metadata" "uid" "unknown" }}
`}]},"render/kustomize-error":{fail:[{file:`kustomization.yaml`,text:`resources:
  - settings.yaml
namePrefx: dev- # error: Kustomize has no field "namePrefx" here
`},{file:`settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}],pass:[{file:`kustomization.yaml`,text:`resources:
  - settings.yaml
namePrefix: dev-
`},{file:`settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}]},"render/kustomize-skipped":{fail:[{file:`kustomization.yaml`,text:`resources:
  - settings.yaml
  - /opt/platform/base # warning: "/opt/platform/base" is absolute, or leads out of the workspace or into .git, so this kustomization was not checked
`},{file:`settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}],pass:[{file:`kustomization.yaml`,text:`resources:
  - settings.yaml
`},{file:`settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}]},"render/missing-path":{fail:[{file:`apps/web/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`},{file:`web.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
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
`}],pass:[{file:`apps/web/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  namespace: shop
`},{file:`web.yaml`,text:`apiVersion: kustomize.toolkit.fluxcd.io/v1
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
`}]},"render/not-followed":{fail:[{file:`fail.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: cache
spec:
  source:
    repoURL: https://charts.example.com
    chart: redis
    targetRevision: \${REDIS_VERSION} # notice: what this deploys was not rendered: the address or version of the chart "redis" of "https://charts.example.com" holds a placeholder
`}],pass:[{file:`application.yaml`,text:`apiVersion: argoproj.io/v1alpha1
kind: Application # notice: no schema for Application (argoproj.io/v1alpha1): only the metadata of its 1 object was checked
metadata:
  name: cache
spec:
  source:
    repoURL: https://example.com/shop/deploy.git
    path: cache
`},{file:`cache/settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`}]},"render/unsupported-tool":{fail:[{file:`helmfile.yaml`,text:`releases: # notice: the gate does not render Helmfile, so what this gives was not checked
  - name: web
    chart: example/web
`},{file:`namespace.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}],pass:[{file:`namespace.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}]},"render/unused-patch":{fail:[{file:`debug-patch.yaml`,text:`apiVersion: v1 # notice: this looks like a patch and no kustomization includes it, so it was not checked
kind: ConfigMap
metadata:
  name: settings
data:
  level: debug
`},{file:`kustomization.yaml`,text:`resources:
  - settings.yaml
`},{file:`settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}],pass:[{file:`debug-patch.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  level: debug
`},{file:`kustomization.yaml`,text:`resources:
  - settings.yaml
patches:
  - path: debug-patch.yaml
`},{file:`settings.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
`}]},"schema/deprecated-api":{fail:[{file:`fail.yaml`,text:`apiVersion: v1 # warning: v1 Endpoints is deprecated since Kubernetes 1.33
kind: Endpoints
metadata:
  name: database
subsets:
  - addresses:
      - ip: 192.0.2.10
    ports:
      - port: 5432
`}],pass:[{file:`pass.yaml`,text:`apiVersion: discovery.k8s.io/v1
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
`}]},"schema/disabled-api":{fail:[{file:`fail.yaml`,text:`apiVersion: resource.k8s.io/v1beta2 # warning: Kubernetes 1.34 serves resource.k8s.io/v1beta2 DeviceClass only where the API server's flags turn it on
kind: DeviceClass
metadata:
  name: gpu
spec: {}
`}],pass:[{file:`pass.yaml`,text:`apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu
spec: {}
`}]},"schema/disabled-field":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostnameOverride: shop # warning: Kubernetes 1.34 drops hostnameOverride, because the feature gate HostnameOverride is off by default
  containers:
    - name: web
      image: example.com/web:1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  hostname: shop
  containers:
    - name: web
      image: example.com/web:1
`}]},"schema/ignored-field":{fail:[{file:`fail.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"schema/invalid-format":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"schema/missing-schema":{fail:[{file:`fail.yaml`,text:`apiVersion: unknown.example.com/v1
kind: Widget # notice: no schema for Widget (unknown.example.com/v1): only the metadata of its 1 object was checked
metadata:
  name: small
spec:
  size: 1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: small
data:
  size: "1"
`}]},"schema/removed-api":{fail:[{file:`fail.yaml`,text:`apiVersion: policy/v1beta1 # error: policy/v1beta1 PodDisruptionBudget was removed in Kubernetes 1.25
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
`}],pass:[{file:`pass.yaml`,text:`apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: web
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: web
`}]},"schema/unknown-field":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"schema/unknown-kind":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Configmap # error: Kubernetes 1.34 serves no kind "Configmap" in v1
metadata:
  name: settings
---
apiVersion: v1 # error: Kubernetes 1.34 does not serve Role in "v1"
kind: Role
metadata:
  name: reader
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
`}]},"schema/unstored-kind":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: Binding # warning: Binding is a request that the server answers and does not store
metadata:
  name: web
target:
  kind: Node
  name: node-1
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  nodeName: node-1
  containers:
    - name: web
      image: nginx:1.27
`}]},"schema/unverified-field":{fail:[{file:`fail.yaml`,text:`# kubernetes-version: 1.99
apiVersion: v1 # notice: Kubernetes 1.99 is newer than the gate knows: it judges as for 1.37, and only warns of unknown fields and kinds
kind: ConfigMap
metadata:
  name: settings
compressed: true # warning: ConfigMap has no field "compressed" up to Kubernetes 1.37
`}],pass:[{file:`pass.yaml`,text:`# kubernetes-version: 1.99
apiVersion: v1 # notice: Kubernetes 1.99 is newer than the gate knows: it judges as for 1.37, and only warns of unknown fields and kinds
kind: ConfigMap
metadata:
  name: settings
immutable: true
`}]},"schema/unverified-kind":{fail:[{file:`fail.yaml`,text:`# kubernetes-version: 1.99
apiVersion: apps/v1 # notice: Kubernetes 1.99 is newer than the gate knows: it judges as for 1.37, and only warns of unknown fields and kinds
kind: FleetSet # warning: no release up to Kubernetes 1.37 serves "FleetSet" in apps/v1 # notice: no schema for FleetSet (apps/v1): only the metadata of its 1 object was checked
metadata:
  name: web
`}],pass:[{file:`pass.yaml`,text:`# kubernetes-version: 1.99
apiVersion: v1 # notice: Kubernetes 1.99 is newer than the gate knows: it judges as for 1.37, and only warns of unknown fields and kinds
kind: Namespace
metadata:
  name: shop
`}]},"schema/unverified-release":{fail:[{file:`fail.yaml`,text:`# kubernetes-version: 1.36
apiVersion: v1 # notice: the checks for Kubernetes 1.36 were only partly verified against a server
kind: Namespace
metadata:
  name: shop
`}],pass:[{file:`pass.yaml`,text:`# kubernetes-version: 1.34
apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}]},"schema/wrong-type":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"update/failed-transition-rule":{fail:[{file:`app.yaml`,text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 10 # error: size changes from 20 to 10, which breaks a rule: a disk cannot shrink
`},{file:`before/app.yaml`,text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 20
`},{file:`before/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`},{file:`crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 30
`},{file:`before/app.yaml`,text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 20
`},{file:`before/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`},{file:`crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"update/immutable-data":{fail:[{file:`app.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: debug # error: level changes from "info" to "debug", but the stored ConfigMap is immutable
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: info
`}],pass:[{file:`app.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings-2
immutable: true
data:
  level: debug
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
immutable: true
data:
  level: info
`}]},"update/immutable-field":{fail:[{file:`app.yaml`,text:`apiVersion: apps/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: apps/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apps/v1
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
`}]},"update/invalid-ca-bundle":{fail:[{file:`app.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
`}],pass:[{file:`app.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kilns.example.com
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Kiln, plural: kilns}
  versions:
    - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
`}]},"update/leftover-default":{fail:[{file:`app.yaml`,text:`apiVersion: apps/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`.manifest-gate.yaml`,text:`deployer: kubectl
`},{file:`app.yaml`,text:`apiVersion: apps/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apps/v1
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
`}]},"update/may-be-refused":{fail:[{file:`app.yaml`,text:`apiVersion: batch/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: batch/v1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: batch/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: batch/v1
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
`}]},"update/nulled-field":{fail:[{file:`app.yaml`,text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: null # warning: size changes to null, which its schema does not allow; server-side apply refuses this
`},{file:`before/app.yaml`,text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 10
`},{file:`before/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`},{file:`crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
`},{file:`before/app.yaml`,text:`apiVersion: example.com/v1
kind: Disk
metadata:
  name: data
size: 10
`},{file:`before/crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`},{file:`crd.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"update/pinned-cluster-ip":{fail:[{file:`app.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: 10.96.0.21 # warning: the cluster IP 10.96.0.21 is new, and is refused unless the stored Service has it already
  ports: [{port: 80}]
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  ports: [{port: 80}]
`}],pass:[{file:`app.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: 10.96.0.21
  ports: [{port: 8080}]
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  clusterIP: 10.96.0.21
  ports: [{port: 80}]
`}]},"update/removed-in-use":{fail:[{file:`before/account.yaml`,text:`apiVersion: v1
kind: ServiceAccount
metadata: {name: runner}
`},{file:`before/web.yaml`,text:`apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: runner
      containers:
        - {name: web, image: example.com/web:1.4.0}
`},{file:`web.yaml`,text:`apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: runner # warning: the change removes ServiceAccount "runner", and this object still names it for its service account
      containers:
        - {name: web, image: example.com/web:1.4.0}
`}],pass:[{file:`before/account.yaml`,text:`apiVersion: v1
kind: ServiceAccount
metadata: {name: runner}
`},{file:`before/web.yaml`,text:`apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: runner
      containers:
        - {name: web, image: example.com/web:1.4.0}
`},{file:`web.yaml`,text:`apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - {name: web, image: example.com/web:1.4.0}
`}]},"update/removed-stored-version":{fail:[{file:`app.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},"update/risky-removal":{fail:[{file:`app.yaml`,text:`apiVersion: v1 # warning: the change removes Namespace shop, and pruning that deletes everything in it
kind: Namespace
metadata:
  name: store
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}],pass:[{file:`app.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Namespace
metadata:
  name: store
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: Namespace
metadata:
  name: shop
`}]},"update/server-side-leftover":{fail:[{file:`app.yaml`,text:`apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  strategy:
    type: Recreate # warning: type changes from "RollingUpdate" to "Recreate", but the stored default for rollingUpdate stays, and does not fit it; server-side apply refuses this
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
`},{file:`before/app.yaml`,text:`apiVersion: apps/v1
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
`}],pass:[{file:`app.yaml`,text:`apiVersion: apps/v1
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
`},{file:`before/app.yaml`,text:`apiVersion: apps/v1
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
`}]},"update/shrunk-claim":{fail:[{file:`app.yaml`,text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10G # error: storage changes from "10Gi" to "10G", but a claim cannot shrink
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
`}],pass:[{file:`app.yaml`,text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 20Gi
`},{file:`before/app.yaml`,text:`apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 10Gi
`}]},"webhook/backend-not-ready":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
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
`}]},"webhook/blocks-kube-system":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"webhook/blocks-own-backend":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"webhook/matches-everything":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"webhook/missing-port":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"webhook/missing-service":{fail:[{file:`fail.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}],pass:[{file:`pass.yaml`,text:`apiVersion: admissionregistration.k8s.io/v1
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
`}]},"yaml/duplicate-key":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app: web
  labels: # warning: key "labels" is written again, and only the last value counts
    team: shop
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels:
    app: web
    team: shop
`}]},"yaml/invisible-character":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: \u00A0fast # warning: a no-break space (U+00A0) stands here, which YAML reads as text and not as a space
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  mode: fast
`}]},"yaml/lost-document":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
...
apiVersion: v1 # warning: kubectl ignores everything between the ... above and the next ---
kind: ConfigMap
metadata:
  name: worker
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: worker
`}]},"yaml/lost-object":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
apiVersion: v1 # error: another object starts here with nothing to part it from the one above, which kubectl never applies
kind: ConfigMap
metadata:
  name: worker
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: worker
`}]},"yaml/merge-override":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: &common
    team: shop
    tier: front
data:
  tier: back # warning: the value of key "tier" is dropped, because kubectl lets the << after it override it
  <<: *common
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: &common
    team: shop
    tier: front
data:
  <<: *common
  tier: back
`}]},"yaml/syntax-error":{fail:[{file:`fail.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  greeting: Note: we open at nine # error: the value holds a colon that YAML takes for the end of another key
`}],pass:[{file:`pass.yaml`,text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
data:
  greeting: "Note: we open at nine"
`}]}};Object.defineProperty(exports,"default",{enumerable:!0,get:function(){return e}});