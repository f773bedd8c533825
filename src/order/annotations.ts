import { annotationField, entriesOf } from '../kube/annotations.ts';
import { compareWaves, hasWave, hooksOf, isForArgo, type Wave, waveOf } from '../kube/hooks.ts';
import { remembered } from '../model/collections.ts';
import type { Address, Neighbours } from '../model/neighbours.ts';
import type { Ordering } from '../model/plan.ts';
import type { Resource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import { type Graph, type OrderNode, sorted } from './graph.ts';
import { type Barrier, cutAfter, type NamedLink, type OrderLink } from './link.ts';

export const APPLY_BEFORE_KINDS = 'mia-platform.eu/apply-before-kinds';

export function kindsToPrecede(resource: Resource): string[] | undefined {
  return entriesOf(resource, APPLY_BEFORE_KINDS);
}

/** The sort by kind is not enough: it knows only listed kinds, and an object may have to wait for a later stage. */
export function applyBeforeLinks(resources: readonly Resource[]): OrderLink[] {
  const role = 'applied before its kind';
  const links: OrderLink[] = [];
  const barriers = new Map<string, Barrier>();
  for (const first of resources) {
    for (const kind of kindsToPrecede(first) ?? []) {
      if (PREREQUISITE_KINDS.includes(kind)) continue;
      const next = remembered(barriers, kind, (): Barrier => Symbol(kind));
      links.push({ first, next, role });
    }
  }
  for (const next of resources) {
    const first = barriers.get(next.id.kind);
    if (first) links.push({ first, next, role });
  }
  return links;
}

export const DEPENDS_ON = 'config.kubernetes.io/depends-on';

const ENTRY = /^([^/\s]*)\/(?:namespaces\/([^/\s]+)\/)?([^/\s]+)\/([^/]+)$/;

/** `group/Kind/name` or `group/namespaces/NS/Kind/name`, where the core group is empty. */
export function parseDependency(entry: string): Address | undefined {
  const [, group = '', namespace = '', kind, name] = ENTRY.exec(entry) ?? [];
  return kind && name ? { group, kind, namespace, name } : undefined;
}

export function declaredNeeds(neighbours: Neighbours): NamedLink[] {
  return neighbours.annotated.flatMap(({ resource: next }) =>
    (entriesOf(next, DEPENDS_ON) ?? []).flatMap((entry): NamedLink[] => {
      const address = parseDependency(entry);
      const first = address && neighbours.find(address)?.resource;
      if (!first) return [];
      const field = annotationField(next, DEPENDS_ON);
      return [{ first, next, role: 'its declared dependency', cut: cutAfter(first, 'depends-on'), field }];
    }),
  );
}

/** Links each wave to the next. They make no cycle with those that the graph has. */
export function waveLinks(graph: Graph): OrderLink[] {
  const resources = graph.nodes.flatMap(({ resource }) => resource ?? []);
  if (!resources.some(hasWave)) return [];
  const awaitsHealth = resources.some(isForArgo);
  const role = 'in an earlier wave';
  const waves = membersOfWaves(graph);
  return waves.slice(1).flatMap((later, index): OrderLink[] => {
    const barrier = Symbol('wave');
    return [
      ...(waves[index] ?? []).map((first) => ({ first, next: barrier, role, cut: cutOf(first, awaitsHealth) })),
      ...later.map((next) => ({ first: barrier, next, role })),
    ];
  });
}

/** Helm waits only for the Jobs among its hooks, and a chart's Pods may be waiting for a post-install Job. */
function cutOf(resource: Resource, awaitsHealth: boolean): OrderLink['cut'] {
  if (resource.id.kind === 'Job' && hooksOf(resource).length > 0) return cutAfter(resource, 'hook');
  return awaitsHealth ? cutAfter(resource, 'wave') : undefined;
}

/** An object joins the earliest wave that needs it, since that wave could not finish without it. */
function membersOfWaves({ nodes }: Graph): Resource[][] {
  const waves = new Map<OrderNode, Wave>();
  const members = new Map<string, { readonly wave: Wave; readonly resources: Resource[] }>();
  for (const node of sorted(nodes).reverse()) {
    let wave = node.resource && waveOf(node.resource);
    for (const { to } of node.outgoing) {
      const needed = waves.get(to);
      if (needed && (!wave || compareWaves(needed, wave) < 0)) wave = needed;
    }
    if (wave) waves.set(node, wave);
  }
  for (const node of nodes) {
    const wave = waves.get(node);
    if (!wave || !node.resource) continue;
    const key = `${wave.phase}/${wave.number}`;
    remembered(members, key, () => ({ wave, resources: [] })).resources.push(node.resource);
  }
  return [...members.values()]
    .sort((left, right) => compareWaves(left.wave, right.wave))
    .map(({ resources }) => resources);
}

/** The order of mlp 1.2. */
export const MLP_KINDS: readonly string[] = `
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

/** The kinds that the user leaves out keep their usual order, in place of the `*` or else at the end. */
function withOwnOrder(own: readonly string[]): string[] {
  const rest = SAFE_KINDS.filter((kind) => kind === OTHER_KINDS || !own.includes(kind));
  return own.includes(OTHER_KINDS) ? own.flatMap((kind) => (kind === OTHER_KINDS ? rest : kind)) : [...own, ...rest];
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
