import { entriesOf } from '../kube/annotations.ts';
import type { Ordering } from '../model/apply-plan.ts';
import { append, groupBy } from '../model/collections.ts';
import type { Resource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { linksAcross, type OrderLink } from './link.ts';

export const APPLY_BEFORE_KINDS = 'mia-platform.eu/apply-before-kinds';

/** The order of mlp 1.2. */
export const MLP_KINDS: readonly string[] = `
  Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget ServiceAccount
  ClusterRole ClusterRoleBinding Role RoleBinding SecretStore ExternalSecret SecretProviderClass Secret ConfigMap
  StorageClass PersistentVolume PersistentVolumeClaim CustomResourceDefinition Service DaemonSet Pod Deployment
  HorizontalPodAutoscaler StatefulSet Job CronJob Ingress APIService Certificate Middleware TLSOption IngressRoute
  Flow Output`
  .trim()
  .split(/\s+/);

/** Other objects are refused, or stored without their default, unless these already exist. */
const PREREQUISITE_KINDS: readonly string[] = [
  'Namespace',
  'CustomResourceDefinition',
  'PriorityClass',
  'RuntimeClass',
  'IngressClass',
  'VolumeAttributesClass',
];

/** Once these exist they can refuse other objects, as a webhook does while its backend is starting. */
export const GATEKEEPER_KINDS: readonly string[] = [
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
export function sortResources(resources: readonly Resource[], { order, kindOrder = [] }: Ordering): Resource[] {
  const kinds = withOwnOrder(kindOrder);
  return resources
    .map((resource) => ({ resource, key: order === 'mlp' ? mlpKey(resource) : safeKey(resource, kinds) }))
    .sort((left, right) => compareKeys(left.key, right.key))
    .map(({ resource }) => resource);
}

export function compareKeys(left: SortKey, right: SortKey): number {
  return left.rank - right.rank || compareText(left.kind, right.kind);
}

/** The annotation replaces the object's own rank, even where that moves it later. */
export function mlpKey(resource: Resource): SortKey {
  const before = kindsToPrecede(resource);
  if (!before) return mlpKeyOfKind(resource.id.kind);
  return { rank: Math.min(MLP_KINDS.length, rankAhead(before, MLP_KINDS)), kind: '' };
}

export function mlpKeyOfKind(kind: string): SortKey {
  const rank = MLP_KINDS.indexOf(kind);
  return { rank: rank < 0 ? MLP_KINDS.length + 1 : rank, kind };
}

export function kindsToPrecede(resource: Resource): string[] | undefined {
  return entriesOf(resource, APPLY_BEFORE_KINDS);
}

/** Sorting by kind is not enough: it knows only listed kinds, and an object may have to wait for a later stage. */
export function applyBeforeLinks(resources: readonly Resource[]): OrderLink[] {
  const firstsByKind = new Map<string, Resource[]>();
  for (const first of resources) for (const kind of kindsToPrecede(first) ?? []) append(firstsByKind, kind, first);
  const byKind = groupBy(resources, ({ id }) => id.kind);
  return [...firstsByKind]
    .filter(([kind]) => !PREREQUISITE_KINDS.includes(kind))
    .flatMap(([kind, firsts]) => linksAcross(firsts, byKind.get(kind) ?? [], 'applied before its kind'));
}

/** The kinds that the user leaves out keep their usual order, in place of the `*` or else at the end. */
function withOwnOrder(own: readonly string[]): string[] {
  const rest = SAFE_KINDS.filter((kind) => kind === OTHER_KINDS || !own.includes(kind));
  return own.includes(OTHER_KINDS) ? own.flatMap((kind) => (kind === OTHER_KINDS ? rest : kind)) : [...own, ...rest];
}

/** The annotation can only move an object earlier, and never ahead of the Namespaces and CRDs that open the list. */
function safeKey(resource: Resource, kinds: readonly string[]): SortKey {
  const { kind } = resource.id;
  const rank = kinds.indexOf(kinds.includes(kind) ? kind : OTHER_KINDS);
  const before = kindsToPrecede(resource);
  if (!before) return { rank, kind };
  const earliest = kinds.findIndex((listed) => !PREREQUISITE_KINDS.includes(listed)) - 0.5;
  const asked = Math.max(rankAhead(before, kinds), earliest);
  return asked < rank ? { rank: asked, kind: '' } : { rank, kind };
}

/** Half a rank ahead of the earliest of `kinds` that is listed; infinite if none is. */
function rankAhead(kinds: readonly string[], listed: readonly string[]): number {
  const rank = listed.findIndex((kind) => kind !== OTHER_KINDS && kinds.includes(kind));
  return rank < 0 ? Number.POSITIVE_INFINITY : rank - 0.5;
}
