import { CERT_MANAGER_GROUP, ISSUER_KINDS } from './ecosystems/cert-manager/kinds.ts';
import { EXTERNAL_SECRETS_GROUP, STORE_KINDS } from './ecosystems/external-secrets/kinds.ts';
import { GATEWAY_GROUP, LISTENER_SETS, ROUTES, withoutVersion } from './ecosystems/gateway-api/kinds.ts';
import { RBAC_GROUP } from './rbac.ts';

/** What the named object is to the one that names it. Messages print it, and rules compare it. */
export type ReferenceRole =
  | 'API backend'
  | 'TLS certificate'
  | 'backend'
  | 'conversion backend'
  | 'environment'
  | 'environment variable'
  | 'gateway class'
  | 'governing service'
  | 'image pull secret'
  | 'ingress class'
  | 'issuer'
  | 'parent'
  | 'policy'
  | 'priority class'
  | 'role'
  | 'runtime class'
  | 'scale target'
  | 'secret store'
  | 'service account'
  | 'settings'
  | 'storage class'
  | 'subject'
  | 'volume'
  | 'volume attributes class'
  | 'volume credentials'
  | 'webhook backend';

/** A place where one object names another. Every path but `at` starts from what `at` finds. */
export interface Naming {
  readonly at: string;
  readonly name: string;
  /** As `Kind` or `group/Kind`. With `kindAt`, the kind where none is written. */
  readonly kind: string;
  readonly role: ReferenceRole;
  readonly kindAt?: string;
  /** The path of a group, or of an `apiVersion`. */
  readonly groupAt?: string;
  /** What `groupAt` has for the core group, where that is not the default. */
  readonly coreGroups?: readonly string[];
  readonly namespaceAt?: string;
  readonly keysAt?: string;
  readonly portAt?: readonly string[];
  readonly isOptional?: true;
}

const STORAGE = 'storage.k8s.io';
const ADMISSION = 'admissionregistration.k8s.io';

export const CLUSTER_SCOPED: ReadonlySet<string> = new Set([
  'ClusterExternalSecret',
  'ClusterIssuer',
  'ClusterRole',
  'ClusterSecretStore',
  'GatewayClass',
  'IngressClass',
  'MutatingAdmissionPolicy',
  'PersistentVolume',
  'PriorityClass',
  'RuntimeClass',
  'StorageClass',
  'ValidatingAdmissionPolicy',
  'VolumeAttributesClass',
]);

function naming(at: string, name: string, kind: string, role: ReferenceRole, more?: Partial<Naming>): Naming {
  return { at, name, kind, role, ...more };
}

function claim(spec: string): Naming[] {
  return [
    naming(spec, 'storageClassName', `${STORAGE}/StorageClass`, 'storage class'),
    naming(spec, 'volumeAttributesClassName', `${STORAGE}/VolumeAttributesClass`, 'volume attributes class'),
  ];
}

const ITEMS = { keysAt: 'items.*.key' };

export const IN_POD_SPEC: readonly Naming[] = [
  naming('', 'serviceAccountName', 'ServiceAccount', 'service account'),
  naming('', 'priorityClassName', 'scheduling.k8s.io/PriorityClass', 'priority class'),
  naming('', 'runtimeClassName', 'node.k8s.io/RuntimeClass', 'runtime class'),
  naming('imagePullSecrets.*', 'name', 'Secret', 'image pull secret'),
];

export const IN_VOLUME: readonly Naming[] = [
  naming('configMap', 'name', 'ConfigMap', 'volume', ITEMS),
  naming('secret', 'secretName', 'Secret', 'volume', ITEMS),
  naming('persistentVolumeClaim', 'claimName', 'PersistentVolumeClaim', 'volume'),
  naming('projected.sources.*.configMap', 'name', 'ConfigMap', 'volume', ITEMS),
  naming('projected.sources.*.secret', 'name', 'Secret', 'volume', ITEMS),
  naming('csi.nodePublishSecretRef', 'name', 'Secret', 'volume credentials'),
  naming('csi.volumeAttributes', 'secretProviderClass', 'secrets-store.csi.x-k8s.io/SecretProviderClass', 'volume'),
  ...claim('ephemeral.volumeClaimTemplate.spec'),
];

export const IN_CONTAINER: readonly Naming[] = [
  naming('env.*.valueFrom.configMapKeyRef', 'name', 'ConfigMap', 'environment variable', { keysAt: 'key' }),
  naming('env.*.valueFrom.secretKeyRef', 'name', 'Secret', 'environment variable', { keysAt: 'key' }),
  naming('envFrom.*.configMapRef', 'name', 'ConfigMap', 'environment'),
  naming('envFrom.*.secretRef', 'name', 'Secret', 'environment'),
];

const OWN_NAMESPACE = { namespaceAt: 'namespace' };
const SERVICE_PORT = { ...OWN_NAMESPACE, portAt: ['port'] };
const TYPED = { ...OWN_NAMESPACE, kindAt: 'kind', groupAt: 'group' };
const INGRESS_PORT = { portAt: ['port.number', 'port.name'] };

const BINDING = [
  naming('roleRef', 'name', `${RBAC_GROUP}/`, 'role', { kindAt: 'kind' }),
  naming('subjects.*', 'name', '', 'subject', { ...OWN_NAMESPACE, kindAt: 'kind' }),
];
const WEBHOOKS = [naming('webhooks.*.clientConfig.service', 'name', 'Service', 'webhook backend', SERVICE_PORT)];
const ROUTE = [
  'backendRefs.*',
  'filters.*.requestMirror.backendRef',
  'filters.*.externalAuth.backendRef',
  'backendRefs.*.filters.*.requestMirror.backendRef',
].map((at) => naming(`spec.rules.*.${at}`, 'name', 'Service', 'backend', { ...TYPED, ...SERVICE_PORT }));
const CERTIFICATES = naming('spec.listeners.*.tls.certificateRefs.*', 'name', 'Secret', 'TLS certificate', TYPED);

function inEach(kinds: readonly string[], ...namings: Naming[]): [string, Naming[]][] {
  return kinds.map((key) => [withoutVersion(key), namings]);
}

/** By `group/Kind`, since these places are the same in every version. */
export const IN_KIND: ReadonlyMap<string, readonly Naming[]> = new Map([
  ['/ServiceAccount', [naming('imagePullSecrets.*', 'name', 'Secret', 'image pull secret')]],
  ['/PersistentVolumeClaim', [...claim('spec'), naming('spec', 'volumeName', 'PersistentVolume', 'volume')]],
  // A volume's class is only a label to match claims by.
  ['/PersistentVolume', claim('spec').map((one): Naming => ({ ...one, isOptional: true }))],
  [
    'apps/StatefulSet',
    [naming('spec', 'serviceName', 'Service', 'governing service'), ...claim('spec.volumeClaimTemplates.*.spec')],
  ],
  [`${RBAC_GROUP}/RoleBinding`, BINDING],
  [`${RBAC_GROUP}/ClusterRoleBinding`, BINDING],
  [
    'networking.k8s.io/Ingress',
    [
      naming('spec', 'ingressClassName', 'networking.k8s.io/IngressClass', 'ingress class'),
      naming('spec.defaultBackend.service', 'name', 'Service', 'backend', INGRESS_PORT),
      naming('spec.rules.*.http.paths.*.backend.service', 'name', 'Service', 'backend', INGRESS_PORT),
      naming('spec.tls.*', 'secretName', 'Secret', 'TLS certificate'),
    ],
  ],
  ...inEach(ROUTES, ...ROUTE),
  ...inEach(LISTENER_SETS, CERTIFICATES),
  [
    `${GATEWAY_GROUP}/Gateway`,
    [naming('spec', 'gatewayClassName', `${GATEWAY_GROUP}/GatewayClass`, 'gateway class'), CERTIFICATES],
  ],
  [
    'autoscaling/HorizontalPodAutoscaler',
    [naming('spec.scaleTargetRef', 'name', '', 'scale target', { kindAt: 'kind', groupAt: 'apiVersion' })],
  ],
  [`${ADMISSION}/ValidatingWebhookConfiguration`, WEBHOOKS],
  [`${ADMISSION}/MutatingWebhookConfiguration`, WEBHOOKS],
  [
    `${ADMISSION}/ValidatingAdmissionPolicyBinding`,
    [naming('spec', 'policyName', `${ADMISSION}/ValidatingAdmissionPolicy`, 'policy')],
  ],
  [
    `${ADMISSION}/MutatingAdmissionPolicyBinding`,
    [naming('spec', 'policyName', `${ADMISSION}/MutatingAdmissionPolicy`, 'policy')],
  ],
  ['apiregistration.k8s.io/APIService', [naming('spec.service', 'name', 'Service', 'API backend', SERVICE_PORT)]],
  [
    'apiextensions.k8s.io/CustomResourceDefinition',
    [naming('spec.conversion.webhook.clientConfig.service', 'name', 'Service', 'conversion backend', SERVICE_PORT)],
  ],
]);

/** In a mesh, a route's parent is a Service. Linkerd calls its group `core`. */
const PARENT = { ...TYPED, coreGroups: ['', 'core'] };
const CREDENTIALS = [naming('spec.secretRef', 'name', 'Secret', 'settings')];

/** What the controllers of common custom kinds read. They wait for it, so it has no bearing on the order of a bundle. */
export const FOR_CONTROLLERS: ReadonlyMap<string, readonly Naming[]> = new Map([
  ...inEach(ROUTES, naming('spec.parentRefs.*', 'name', `${GATEWAY_GROUP}/Gateway`, 'parent', PARENT)),
  ...inEach(LISTENER_SETS, naming('spec.parentRef', 'name', `${GATEWAY_GROUP}/Gateway`, 'parent', TYPED)),
  ['helm.toolkit.fluxcd.io/HelmRelease', [naming('spec.valuesFrom.*', 'name', '', 'settings', { kindAt: 'kind' })]],
  [
    'kustomize.toolkit.fluxcd.io/Kustomization',
    [
      naming('spec.postBuild.substituteFrom.*', 'name', '', 'settings', { kindAt: 'kind' }),
      naming('spec.decryption.secretRef', 'name', 'Secret', 'settings'),
    ],
  ],
  ...['GitRepository', 'HelmRepository', 'OCIRepository', 'Bucket'].map(
    (kind) => [`source.toolkit.fluxcd.io/${kind}`, CREDENTIALS] as const,
  ),
]);

const STORE = `${EXTERNAL_SECRETS_GROUP}/${STORE_KINDS[0]}`;

function storesIn(spec: string): Naming[] {
  return ['secretStoreRef', 'data.*.sourceRef.storeRef', 'dataFrom.*.sourceRef.storeRef'].map((at) =>
    naming(`${spec}.${at}`, 'name', STORE, 'secret store', { kindAt: 'kind' }),
  );
}

/** The issuers and stores that Secrets come from, or go to. */
export const SECRET_SOURCES: ReadonlyMap<string, readonly Naming[]> = new Map([
  [
    `${CERT_MANAGER_GROUP}/Certificate`,
    [
      naming('spec.issuerRef', 'name', `${CERT_MANAGER_GROUP}/${ISSUER_KINDS[0]}`, 'issuer', {
        kindAt: 'kind',
        groupAt: 'group',
      }),
    ],
  ],
  [`${EXTERNAL_SECRETS_GROUP}/ExternalSecret`, storesIn('spec')],
  [`${EXTERNAL_SECRETS_GROUP}/ClusterExternalSecret`, storesIn('spec.externalSecretSpec')],
  [
    `${EXTERNAL_SECRETS_GROUP}/PushSecret`,
    [naming('spec.secretStoreRefs.*', 'name', STORE, 'secret store', { kindAt: 'kind' })],
  ],
]);

/** The kinds for which cert-manager makes Certificates if an annotation names an issuer, with what each must have. */
export const TLS_HOLDERS: ReadonlyMap<string, string> = new Map([
  ['networking.k8s.io/Ingress', 'spec.tls.*'],
  [`${GATEWAY_GROUP}/Gateway`, 'spec.listeners.*.tls'],
  [`${GATEWAY_GROUP}/ListenerSet`, 'spec.listeners.*.tls'],
]);
