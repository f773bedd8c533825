const CONFIG = `version: 1
kubernetes-version: "1.32"
paths: [.]
exclude: [testdata]
allow-empty: true
fail-on: warning
order: safe
kind-order: [Namespace, "*"]
scope: changed
pod-security: baseline
bundle-secrets: omit
variables:
  COLOUR: red
rules:
  yaml/*: error
overrides:
  - paths: [plain]
    kinds: [ConfigMap]
    rules:
      schema/unknown-field: warning
`;

export const LISTED_TARGETS = `targets:
  - name: plain
    paths: [plain]
  - name: chart
    chart: chart
    values: [chart/values.yaml]
    set: {data: {colour: red}}
    release: shop
    api-versions: [example.com/v1]
    namespace: shop
  - name: overlay
    kustomization: overlay
`;

const DEPLOYMENT = `apiVersion: apps/v1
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
          image: web:1
          imagePullPolicy: always
`;

// Each part has a fault, so that tracing it to its line runs too.
export const PLAIN = { '.manifest-gate.yaml': CONFIG, 'plain/web.yaml': DEPLOYMENT };

export const CHART = {
  'chart/Chart.yaml': `apiVersion: v2
name: web
version: 1.0.0
type: application
kubeVersion: ">=1.20.0-0"
dependencies:
  - name: part
    version: 1.0.0
    alias: other
    condition: other.enabled
`,
  'chart/values.yaml': 'other:\n  enabled: true\nname: web\ndata:\n  size: 1\n',
  'chart/values.schema.json': '{"type": "object", "properties": {"name": {"type": "string"}}}\n',
  'chart/.helmignore': '*.bak\n',
  'chart/templates/map.yaml':
    'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {{ .Values.name }}\ndata:\n  {{- toYaml .Values.data | nindent 2 }}\ndta: {}\n',
  'chart/charts/part/Chart.yaml': 'apiVersion: v2\nname: part\nversion: 1.0.0\n',
  'chart/charts/part/templates/web.yaml': DEPLOYMENT,
};

export const KUSTOMIZATION = {
  'base/kustomization.yaml': 'resources:\n  - web.yaml\n',
  'base/web.yaml': DEPLOYMENT,
  'overlay/kustomization.yaml': `apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: shop
namePrefix: a-
resources:
  - ../base
labels:
  - pairs: {team: shop}
images:
  - {name: web, newTag: "2"}
replicas:
  - {name: web, count: 2}
configMapGenerator:
  - {name: settings, literals: [a=b], envs: [settings.env]}
secretGenerator:
  - {name: keys, files: [key=settings.env]}
replacements:
  - source: {kind: Deployment, fieldPath: metadata.name}
    targets: [{select: {kind: Deployment}, fieldPaths: [spec.name], options: {create: true}}]
transformers:
  - labels.yaml
patches:
  - path: patch.yaml
  - {path: operations.yaml, target: {kind: Deployment, name: web}}
  - target: {kind: Deployment}
    patch: "- {op: add, path: /spec/minReadySeconds, value: -1}"
`,
  'overlay/labels.yaml':
    'apiVersion: builtin\nkind: LabelTransformer\nmetadata: {name: a}\nlabels: {a: b}\nfieldSpecs: [{path: metadata/labels, create: true}]\n',
  'overlay/operations.yaml': '- {op: add, path: /spec/revisionHistoryLimit, value: -1}\n',
  'overlay/settings.env': 'c=d\n',
  'overlay/patch.yaml': 'apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  pased: true\n',
};

const GADGET = {
  type: 'object',
  required: ['size'],
  properties: {
    size: { type: 'integer', minimum: 1, maximum: 9, multipleOf: 1, default: 1 },
    mode: { type: 'string', enum: ['a', 'b'], pattern: '^.$', maxLength: 1, nullable: true },
    ports: {
      type: 'array',
      maxItems: 2,
      items: { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, { type: 'string' }] },
    },
    tags: { type: 'object', additionalProperties: { type: 'string', format: 'date' } },
    free: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
  },
  'x-kubernetes-validations': [{ rule: 'self.size >= oldSelf.size', message: 'shrinks', fieldPath: '.size' }],
};
const SCHEMA = { type: 'object', properties: { spec: GADGET } };
const gadget = (kind) => `apiVersion: example.com/v1
kind: ${kind}
metadata: {name: a}
spec: {size: 10, mode: c, ports: [1], tags: {a: b}, free: {a: b}}
`;

/** Each source of a schema, and an object for it. */
export const SCHEMAS = {
  '.manifest-gate.yaml': `paths: [app]
crds: [crd.yaml]
openapi: [openapi.json]
schema-location: ["{{ .ResourceKind }}.json"]
`,
  'app/all.yaml': ['Gadget', 'Widget', 'Gizmo'].map(gadget).join('---\n'),
  'crd.yaml': `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
  versions:
    - name: v1
      served: true
      storage: true
      deprecated: true
      subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
      schema: {openAPIV3Schema: ${JSON.stringify(SCHEMA)}}
`,
  'openapi.json': JSON.stringify({
    swagger: '2.0',
    definitions: {
      Spec: GADGET,
      Widget: {
        type: 'object',
        properties: { spec: { $ref: '#/definitions/Spec' } },
        'x-kubernetes-group-version-kind': [{ group: 'example.com', version: 'v1', kind: 'Widget' }],
      },
    },
  }),
  'gizmo.json': JSON.stringify(SCHEMA),
};

export const GITOPS = {
  'cluster/flux.yaml': `apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: flux-system}
spec: {url: https://git.invalid/shop/deploy.git, ref: {branch: main}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps}
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./base
  targetNamespace: shop
  force: true
  dependsOn: [{name: other}]
  commonMetadata: {labels: {team: shop}}
  images: [{name: web, newTag: "2"}]
  patches: [{target: {kind: Deployment}, patch: "- {op: add, path: /spec/replicas, value: 3}"}]
  postBuild: {substitute: {colour: red}, substituteFrom: [{kind: ConfigMap, name: values}]}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  releaseName: shop
  chart: {spec: {chart: ./chart, valuesFiles: [chart/values.yaml], sourceRef: {kind: GitRepository, name: flux-system}}}
  values: {data: {size: large}}
  valuesFrom: [{kind: ConfigMap, name: values, valuesKey: colour, targetPath: data.colour}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: values}
data: {colour: red}
`,
  'cluster/argo.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: shop}
spec:
  destination: {namespace: shop}
  syncPolicy: {syncOptions: [CreateNamespace=true]}
  sources:
    - repoURL: https://git.invalid/shop/deploy.git
      path: chart
      helm:
        releaseName: shop
        valueFiles: [values.yaml]
        values: "name: shop"
        parameters: [{name: data.size, value: small, forceString: true}]
    - repoURL: https://git.invalid/shop/deploy.git
      path: base
      kustomize: {namePrefix: b-, images: [web=web:3], commonLabels: {team: shop}, replicas: [{name: web, count: 2}]}
    - repoURL: https://git.invalid/shop/deploy.git
      path: plain
      directory: {recurse: true, include: "*.yaml", exclude: "{a,b}.yaml"}
`,
};

const applicationSet = (name, spec) => `---
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: ${name}, namespace: argocd}
spec:
${spec}`;
const applicationAt = (name, path) => `  template:
    metadata: {name: "${name}"}
    spec:
      project: shop
      source: {repoURL: "https://git.invalid/shop/deploy.git", path: "${path}", directory: {include: "*.yaml"}}
      destination: {name: in-cluster, namespace: shop}
`;

export const APPLICATION_SETS = {
  'apps/web/app.json': '{"app": {"name": "web", "tags": ["a"]}}',
  'apps/web/web.yaml': DEPLOYMENT,
  'sets.yaml': [
    applicationSet(
      'matrix',
      `  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - matrix:
        generators:
          - git: {repoURL: "https://git.invalid/shop/deploy.git", files: [{path: "apps/*/app.json"}], values: {a: "{{ .app.name }}"}}
          - list: {elements: [{stage: live}], elementsYaml: "- stage: {{ .app.name }}"}
      selector: {matchExpressions: [{key: stage, operator: NotIn, values: [test]}]}
  templatePatch: "metadata: {labels: {stage: {{ .stage | quote }}}}"
${applicationAt('{{ .app.name }}-{{ .stage }}', '{{ .path.path }}')}`,
    ),
    applicationSet(
      'merge',
      `  generators:
    - merge:
        mergeKeys: [name]
        generators:
          - clusters: {selector: {matchLabels: {stage: live}}, values: {app: web}}
          - list: {elements: [{name: live, values: {app: web}}]}
${applicationAt('{{name}}', 'apps/{{values.app}}')}`,
    ),
    applicationSet(
      'directories',
      `  generators:
    - git: {repoURL: "https://git.invalid/shop/deploy.git", directories: [{path: "apps/*"}, {path: apps/old, exclude: true}]}
${applicationAt('{{path.basename}}', '{{path}}')}`,
    ),
    `---
apiVersion: v1
kind: Secret
metadata: {name: live, namespace: argocd, labels: {argocd.argoproj.io/secret-type: cluster, stage: live}}
stringData: {name: live, server: "https://live.invalid"}
---
apiVersion: argoproj.io/v1alpha1
kind: AppProject
metadata: {name: shop, namespace: argocd}
spec:
  sourceRepos: ["https://git.invalid/**"]
  destinations: [{name: "*", namespace: "sh*"}]
  namespaceResourceBlacklist: [{group: "", kind: Secret}]
`,
  ].join(''),
};

export const KYVERNO = `apiVersion: policies.kyverno.io/v1
kind: ValidatingPolicy
metadata: {name: pinned}
spec:
  validationActions: [Deny]
  failurePolicy: Fail
  evaluation: {admission: {enabled: true}, mode: Kubernetes}
  autogen: {podControllers: {controllers: [deployments]}}
  matchConstraints:
    namespaceSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}
    resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [pods]}]
  matchConditions: [{name: labelled, expression: "has(object.metadata.labels)"}]
  variables: [{name: images, expression: "object.spec.containers.map(c, image(c.image))"}]
  validations: [{expression: "variables.images.all(i, i.tag() == '2')", messageExpression: "'not ' + object.kind"}]
---
apiVersion: policies.kyverno.io/v1
kind: PolicyException
metadata: {name: old}
spec:
  policyRefs: [{name: pinned, kind: ValidatingPolicy}]
  matchConditions: [{name: old, expression: "object.metadata.name == 'old'"}]
  images: ["web:0"]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: kyverno, namespace: kyverno}
data:
  enableDefaultRegistryMutation: "true"
  resourceFilters: "[Event,*,*] [*/*,kube-system,*]"
  webhooks: '{"namespaceSelector": {"matchLabels": {}}}'
---
${DEPLOYMENT.replaceAll('web', 'kyverno')}          args: [--enablePolicyException=true, --exceptionNamespace=*]
---
${DEPLOYMENT.replace('always', 'Always')}`;

/** What the diff reads to tell of restarts, versions, access, exposure and lost data. */
export const EFFECTS = `${DEPLOYMENT.replace('always', 'Always')}          envFrom: [{configMapRef: {name: web}}, {secretRef: {name: web}}]
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: web}, data: {a: "one\\ntwo\\n", b: hushhush}}
---
{apiVersion: v1, kind: Secret, metadata: {name: web}, stringData: {a: hushhush}, data: {b: aHVzaA==}}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {type: LoadBalancer, externalIPs: [192.0.2.1], ports: [{port: 80}]}}
---
{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: [{host: a.example}], tls: [{hosts: [a.example]}]}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web}, spec: {hostnames: [a.example], parentRefs: [{name: a}]}}
---
{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: web}, spec: {podSelector: {}, policyTypes: [Ingress]}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: web}, rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: web}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: web}
subjects: [{kind: ServiceAccount, name: web, namespace: shop}]
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: web}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
`;
