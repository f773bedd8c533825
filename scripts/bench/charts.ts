import { stringify } from 'yaml';

/** A chart's files, by their paths. */
export type ChartFiles = Readonly<Record<string, string>>;

export const CHART_VERSION = '1.0.0';

/** With these, an operator's chart has about 400 KiB of CRDs, which is usual. */
const KINDS = ['Database', 'Backup', 'Replica', 'Pooler'];
const SECTIONS = 30;
const FIELDS_PER_SECTION = 12;

const HELPERS = `{{- define "app.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name }}
{{- end }}

{{- define "app.metadata" -}}
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
  labels:
    {{- include "app.selector" . | nindent 4 }}
    helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" | trunc 63 }}
{{- end }}
`;

const VALUES = `replicas: 2
image:
  repository: registry.example.com/app
  tag: 1.0.0
port: 8080
env: {}
host: ""
storage: ""
resources:
  requests: {cpu: 100m, memory: 64Mi}
  limits: {memory: 256Mi}
`;

const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
{{ include "app.metadata" . }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "app.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "app.selector" . | nindent 8 }}
      annotations:
        checksum/config: {{ include (print .Template.BasePath "/config.yaml") . | sha256sum }}
    spec:
      serviceAccountName: {{ .Release.Name }}
      containers:
        - name: server
          image: {{ .Values.image.repository }}:{{ .Values.image.tag }}
          ports:
            - name: http
              containerPort: {{ .Values.port }}
          envFrom:
            - configMapRef:
                name: {{ .Release.Name }}
          readinessProbe:
            httpGet: {path: /ready, port: http}
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
      {{- if .Values.storage }}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: {{ .Release.Name }}
      {{- end }}
`;

const SERVICE = `apiVersion: v1
kind: Service
{{ include "app.metadata" . }}
spec:
  selector:
    {{- include "app.selector" . | nindent 4 }}
  ports:
    - {name: http, port: 80, targetPort: http}
`;

const CONFIG = `apiVersion: v1
kind: ConfigMap
{{ include "app.metadata" . }}
data:
  PORT: {{ .Values.port | quote }}
  {{- range $name, $value := .Values.env }}
  {{ $name }}: {{ $value | quote }}
  {{- end }}
`;

const CLAIM = `{{- with .Values.storage }}
apiVersion: v1
kind: PersistentVolumeClaim
{{ include "app.metadata" $ }}
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: {{ . }}
{{- end }}
`;

const INGRESS = `{{- with .Values.host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
{{ include "app.metadata" $ }}
spec:
  rules:
    - host: {{ . }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ $.Release.Name }}
                port: {name: http}
{{- end }}
`;

export function appChart(name: string): ChartFiles {
  return {
    'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: ${CHART_VERSION}\n`,
    'values.yaml': VALUES,
    'templates/_helpers.tpl': HELPERS,
    'templates/deployment.yaml': DEPLOYMENT,
    'templates/service.yaml': SERVICE,
    'templates/config.yaml': CONFIG,
    'templates/claim.yaml': CLAIM,
    'templates/ingress.yaml': INGRESS,
    'templates/account.yaml': 'apiVersion: v1\nkind: ServiceAccount\n{{ include "app.metadata" . }}\n',
  };
}

/** It defines `Database` and three more kinds in the group `NAME.example.com`. */
export function operatorChart(name: string): ChartFiles {
  const crds = KINDS.map((kind) => [`crds/${kind}.yaml`, stringify(definition(`${name}.example.com`, kind))]);
  return { ...appChart(name), ...Object.fromEntries(crds) };
}

function definition(group: string, kind: string): object {
  const plural = `${kind.toLowerCase()}s`;
  const numbered = (count: number, prefix: string, schemaOf: (name: string) => object): object =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [prefix + index, schemaOf(prefix + index)]));
  const field = (name: string): object => ({
    type: 'string',
    maxLength: 253,
    description: `${name} is a setting of the ${kind} in ${group}. The operator reads it at each start, and chooses a value itself if none is given.`,
  });
  const section = (name: string): object => ({
    type: 'object',
    properties: numbered(FIELDS_PER_SECTION, 'field', field),
    'x-kubernetes-validations': [{ rule: '!has(self.field1) || has(self.field0)', message: `${name} needs field0` }],
  });
  const spec = { type: 'object', properties: numbered(SECTIONS, 'section', section) };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec } } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
    },
  };
}
