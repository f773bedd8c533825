import type { Order } from '../model/bundle.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';

const APPLY_BEFORE_KINDS = 'mia-platform.eu/apply-before-kinds';

/** The order of mlp 1.2. */
const MLP_KINDS: readonly string[] = `
  Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget ServiceAccount
  ClusterRole ClusterRoleBinding Role RoleBinding SecretStore ExternalSecret SecretProviderClass Secret ConfigMap
  StorageClass PersistentVolume PersistentVolumeClaim CustomResourceDefinition Service DaemonSet Pod Deployment
  HorizontalPodAutoscaler StatefulSet Job CronJob Ingress APIService Certificate Middleware TLSOption IngressRoute
  Flow Output`
  .trim()
  .split(/\s+/);

/** Others are refused, or stored without their default, unless these already exist. */
const PREREQUISITE_KINDS: readonly string[] = [
  'Namespace',
  'CustomResourceDefinition',
  'PriorityClass',
  'RuntimeClass',
  'IngressClass',
  'VolumeAttributesClass',
];

/** Once these exist they can refuse other objects, as a webhook does while its backend is starting. */
const GATEKEEPER_KINDS: readonly string[] = [
  'MutatingAdmissionPolicy',
  'MutatingAdmissionPolicyBinding',
  'ValidatingAdmissionPolicy',
  'ValidatingAdmissionPolicyBinding',
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
];

/** Stands for every kind that a list leaves out. Those sort by name. */
const OTHER_KINDS = '*';

const SAFE_KINDS: readonly string[] = [
  ...new Set([...PREREQUISITE_KINDS, ...MLP_KINDS]),
  OTHER_KINDS,
  ...GATEKEEPER_KINDS,
];

interface SortKey {
  readonly rank: number;
  readonly kind: string;
}

/** A stable sort: objects that tie keep the order in which they were read. */
export function sortResources(resources: readonly Resource[], order: Order): Resource[] {
  const keyOf = order === 'mlp' ? mlpKey : safeKey;
  return resources
    .map((resource) => ({ resource, ...keyOf(resource) }))
    .sort((left, right) => left.rank - right.rank || compareText(left.kind, right.kind))
    .map(({ resource }) => resource);
}

/** The annotation replaces the object's own rank, even where that moves it later. */
function mlpKey(resource: Resource): SortKey {
  const before = kindsToPrecede(resource);
  if (before) return { rank: Math.min(MLP_KINDS.length, rankAhead(before, MLP_KINDS)), kind: '' };
  const { kind } = resource.id;
  const rank = MLP_KINDS.indexOf(kind);
  return { rank: rank < 0 ? MLP_KINDS.length + 1 : rank, kind };
}

/** The annotation can only move an object earlier, and never ahead of the Namespaces and CRDs that it may need. */
function safeKey(resource: Resource): SortKey {
  const { kind } = resource.id;
  const rank = SAFE_KINDS.indexOf(SAFE_KINDS.includes(kind) ? kind : OTHER_KINDS);
  const asked = Math.max(rankAhead(kindsToPrecede(resource) ?? [], SAFE_KINDS), PREREQUISITE_KINDS.length - 0.5);
  return asked < rank ? { rank: asked, kind: '' } : { rank, kind };
}

/** Half a rank ahead of the earliest of `kinds` that is listed; infinite if none is. */
function rankAhead(kinds: readonly string[], listed: readonly string[]): number {
  const rank = listed.findIndex((kind) => kind !== OTHER_KINDS && kinds.includes(kind));
  return rank < 0 ? Number.POSITIVE_INFINITY : rank - 0.5;
}

function kindsToPrecede({ written }: Resource): string[] | undefined {
  const value = valueAt(written, ['metadata', 'annotations', APPLY_BEFORE_KINDS]);
  if (value === undefined) return undefined;
  return typeof value === 'string' ? value.split(',').map((kind) => kind.trim()) : [];
}
