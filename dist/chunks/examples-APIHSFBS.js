import { createRequire as __cr } from 'node:module'; const require = __cr(import.meta.url);
import"./chunk-TZN7URKK.js";var a={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},i={fail:[{file:"fail.yaml",text:`apiVersion: events.k8s.io/v1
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
`}]},t={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},s={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},o={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},r={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},m={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},l={fail:[{file:"fail.yaml",text:`apiversion: v1 # error: this manifest has "apiversion" but no apiVersion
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
`}]},p={fail:[{file:".manifest-gate.yaml",text:`targets:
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
`}]},d={fail:[{file:"Chart.yaml",text:`apiVersion: v2 # notice: this chart was not rendered, so its objects were not checked
name: web
version: 1.0.0
`},{file:"templates/settings.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
`}],pass:[{file:"rendered.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
`}]},f={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},g={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},c={fail:[{file:"fail.yaml",text:`apiVersion: v1 # warning: v1 Endpoints is deprecated since Kubernetes 1.33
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
`}]},v={fail:[{file:"fail.yaml",text:`apiVersion: resource.k8s.io/v1beta2 # warning: Kubernetes 1.34 serves resource.k8s.io/v1beta2 DeviceClass only where the API server's flags turn it on
kind: DeviceClass
metadata:
  name: gpu
spec: {}
`}],pass:[{file:"pass.yaml",text:`apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu
spec: {}
`}]},b={fail:[{file:"fail.yaml",text:`apiVersion: apiextensions.k8s.io/v1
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
`}]},k={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},u={fail:[{file:"fail.yaml",text:`apiVersion: example.com/v1
kind: Widget # notice: no schema for Widget (example.com/v1): only the metadata of its 1 object was checked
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
`}]},y={fail:[{file:"fail.yaml",text:`apiVersion: policy/v1beta1 # error: policy/v1beta1 PodDisruptionBudget was removed in Kubernetes 1.25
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
`}]},h={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},w={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},x={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},V={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},C={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},M={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},P={fail:[{file:"fail.yaml",text:`apiVersion: v1
kind: ConfigMap
metadata:
  name: web
  labels: &common
    team: shop
    tier: front
data:
  tier: back # warning: the value of "tier" is dropped, because kubectl lets the << after it override it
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
`}]},S={fail:[{file:"fail.yaml",text:`apiVersion: v1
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
`}]},B={"builtin/invalid-annotation":a,"builtin/invalid-event":i,"builtin/invalid-label":t,"builtin/invalid-metadata":s,"builtin/invalid-name":o,"gate/invalid-ignore":r,"gate/invalid-list":m,"gate/missing-type":l,"gate/not-in-target":p,"gate/not-rendered":d,"gate/stray-document":f,"gate/unused-ignore":g,"schema/deprecated-api":c,"schema/disabled-api":v,"schema/ignored-field":b,"schema/invalid-format":k,"schema/missing-schema":u,"schema/removed-api":y,"schema/unknown-field":h,"schema/unknown-kind":w,"schema/unstored-kind":x,"schema/wrong-type":V,"yaml/duplicate-key":C,"yaml/lost-document":M,"yaml/merge-override":P,"yaml/syntax-error":S};export{a as"builtin/invalid-annotation",i as"builtin/invalid-event",t as"builtin/invalid-label",s as"builtin/invalid-metadata",o as"builtin/invalid-name",B as default,r as"gate/invalid-ignore",m as"gate/invalid-list",l as"gate/missing-type",p as"gate/not-in-target",d as"gate/not-rendered",f as"gate/stray-document",g as"gate/unused-ignore",c as"schema/deprecated-api",v as"schema/disabled-api",b as"schema/ignored-field",k as"schema/invalid-format",u as"schema/missing-schema",y as"schema/removed-api",h as"schema/unknown-field",w as"schema/unknown-kind",x as"schema/unstored-kind",V as"schema/wrong-type",C as"yaml/duplicate-key",M as"yaml/lost-document",P as"yaml/merge-override",S as"yaml/syntax-error"};
