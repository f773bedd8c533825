import { NODE_DEVICE } from '../../cluster/control-plane.ts';
import {
  type Amounts,
  COMPUTE,
  GI,
  type Requirements,
  type ResourceName,
  type Side,
  sum,
  USUAL_AMOUNTS,
} from './amounts.ts';
import type { Choices } from './choices.ts';

/** No name has a hyphen, so the first word of a Pod's, ReplicaSet's or Job's name is its workload's. */
const NAMES = ['web', 'api', 'worker', 'cache', 'report'];
const KINDS = ['Pod', 'Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob'] as const;
export type WorkloadKind = (typeof KINDS)[number];

export interface Container extends Requirements {
  readonly role: 'init' | 'sidecar' | 'app';
  readonly isFromOwnRegistry: boolean;
}

export interface Claim {
  readonly size: number;
  readonly storageClass: 'fast' | 'slow' | undefined;
}

export interface Workload {
  readonly kind: WorkloadKind;
  readonly name: string;
  /** How many Pods it runs at once. */
  readonly pods: number;
  /** In the order in which they start. */
  readonly containers: readonly Container[];
  readonly claimTemplate: Claim | undefined;
  readonly priorityClass: 'high' | 'low' | 'system' | undefined;
  readonly hasRuntimeClass: boolean;
  readonly hasAccount: boolean;
  readonly hasDeadline: boolean;
  readonly hasPodResources: boolean;
  readonly hasTeamLabel: boolean;
  readonly mountsToken: boolean;
  readonly avoidsOtherNamespaces: boolean;
}

export interface Service {
  readonly type: 'ClusterIP' | 'NodePort' | 'LoadBalancer';
  readonly ports: number;
  readonly hasNodePorts: boolean;
}

/** What a namespace is to run. Limits, quotas and policies are then cut to fit it. */
export interface Sketch {
  readonly workloads: readonly Workload[];
  readonly claims: readonly Claim[];
  readonly services: readonly Service[];
  readonly configMaps: number;
  readonly secrets: number;
  /** That of the RuntimeClass. */
  readonly overhead: Amounts;
  /** The kind whose class `low` or `slow` is the whole cluster's default. */
  readonly defaultClass: 'PriorityClass' | 'StorageClass' | undefined;
}

export function drawSketch(choices: Choices): Sketch {
  const some = <T>(percent: number, faults: string[], draw: () => T): T[] =>
    choices.needs(...faults) || choices.chance(percent) ? Array.from({ length: 1 + choices.below(2) }, draw) : [];
  const statedPercent = choices.needs('limit: second')
    ? 100
    : choices.needs('limit: value', 'limit: default', 'quota: value')
      ? 30
      : choices.oneOf([0, 50, 80, 100, 100]);
  const names = choices.shuffled(NAMES).slice(0, choices.oneOf([1, 1, 2, 2, 3]));
  return {
    workloads: names.map((name, index) => drawWorkload(name, index === 0, statedPercent, choices)),
    claims: some(20, choices.chance(70) ? ['limit: claim', 'quota: storage'] : [], () => drawClaim(choices)),
    services: some(25, ['quota: ports'], () => drawService(choices)),
    configMaps: choices.oneOf([0, 0, 1, 2]),
    secrets: choices.oneOf([0, 0, 0, 1]),
    overhead: choices.oneOf([{}, { cpu: 250 }, { cpu: 100, memory: GI / 8 }]),
    defaultClass: choices.chance(3) ? choices.oneOf(['PriorityClass', 'StorageClass'] as const) : undefined,
  };
}

/** The first workload has what the project's fault needs. */
function drawWorkload(name: string, isFirst: boolean, statedPercent: number, choices: Choices): Workload {
  const needs = (...faults: string[]): boolean => isFirst && choices.needs(...faults);
  // A name that the files lack may exist in the cluster, so it is never an error, and a bare Pod would fail `apply.sh`.
  const kinds = needs('account', 'priority: misspelt', 'runtime: misspelt') ? KINDS.slice(1) : KINDS;
  const needsClaims = needs('limit: claim', 'quota: storage') && choices.chance(60);
  const kind = needsClaims ? 'StatefulSet' : choices.oneOf([...kinds, 'Deployment' as const]);
  const isSingle = kind === 'Pod' || kind === 'DaemonSet';
  const roles = [
    ...(choices.chance(35) ? choices.shuffled(['init', 'init', 'sidecar'] as const).slice(choices.below(3)) : []),
    ...(choices.chance(30) ? (['app', 'app'] as const) : (['app'] as const)),
  ];
  const containers = roles.map((role) => drawContainer(role, statedPercent, choices));
  const hasClaims = kind === 'StatefulSet' && !needs('selectors') && (needsClaims || choices.chance(60));
  return {
    kind,
    name,
    pods: isSingle ? 1 : choices.chance(4) ? 0 : choices.oneOf([1, 1, 2, 2, 3]),
    containers,
    claimTemplate: hasClaims ? drawClaim(choices) : undefined,
    priorityClass:
      needs('priority') || choices.chance(25) ? choices.oneOf(['high', 'high', 'low', 'system'] as const) : undefined,
    hasRuntimeClass: needs('runtime') || choices.chance(15),
    hasAccount: needs('account') || choices.chance(25),
    hasDeadline: (kind === 'Pod' || kind.endsWith('Job')) && choices.chance(40),
    hasPodResources: statedPercent === 100 && choices.chance(8),
    hasTeamLabel: choices.chance(70),
    mountsToken: choices.chance(75),
    avoidsOtherNamespaces: choices.chance(5),
  };
}

function drawContainer(role: Container['role'], statedPercent: number, choices: Choices): Container {
  const [requests, limits]: [Amounts, Amounts] = [{}, {}];
  for (const resource of COMPUTE) {
    if (resource === 'ephemeral-storage' && choices.chance(85)) continue;
    const amount = choices.oneOf(USUAL_AMOUNTS[resource]);
    const stated = choices.chance(statedPercent)
      ? choices.oneOf(['both', 'both', 'both', 'limit'])
      : choices.oneOf(['neither', 'request']);
    if (stated === 'both' || stated === 'request') requests[resource] = amount;
    if (stated === 'both' || stated === 'limit') limits[resource] = amount * choices.oneOf([1, 1.5, 2, 4]);
  }
  if (choices.chance(choices.needs('quota: device') ? 80 : 4)) limits[NODE_DEVICE] = 1 + choices.below(2);
  return { role, requests, limits, isFromOwnRegistry: choices.chance(80) };
}

function drawClaim(choices: Choices): Claim {
  const storageClass = choices.chance(60) ? choices.oneOf(['fast', 'slow'] as const) : undefined;
  return { size: choices.oneOf([GI / 2, GI, 5 * GI, 10_000_000_000]), storageClass };
}

function drawService(choices: Choices): Service {
  const type = choices.oneOf(['ClusterIP', 'NodePort', 'LoadBalancer'] as const);
  const hasNodePorts = type === 'NodePort' || (type === 'LoadBalancer' && choices.chance(70));
  return { type, ports: 1 + choices.below(2), hasNodePorts };
}

/** The claims in the files, and those that StatefulSets make. */
export function allClaims({ claims, workloads }: Sketch): Claim[] {
  return [
    ...claims,
    ...workloads.flatMap(({ claimTemplate, pods }) =>
      Array(pods)
        .fill(claimTemplate ?? [])
        .flat(),
    ),
  ];
}

/** The sketch with each container as admission leaves it. */
export function withDefaults(sketch: Sketch, defaults: Requirements): Sketch {
  const filled = ({ requests, limits, ...rest }: Container): Container => ({
    ...rest,
    requests: { ...defaults.requests, ...limits, ...requests },
    limits: { ...defaults.limits, ...limits },
  });
  return { ...sketch, workloads: sketch.workloads.map((one) => ({ ...one, containers: one.containers.map(filled) })) };
}

/** The most that the containers of one Pod take at any time. Sidecars run beside all that start after them. */
export function podAmount({ containers }: Workload, side: Side, resource: ResourceName): number {
  const lasting = (some: readonly Container[]): number =>
    sum(some.map((container) => (container.role === 'init' ? 0 : (container[side][resource] ?? 0))));
  const peaks = containers.map((one, index) => lasting(containers.slice(0, index)) + (one[side][resource] ?? 0));
  return Math.max(...peaks);
}

export function isStatedByAll(workloads: readonly Workload[], side: Side, resource: ResourceName): boolean {
  return workloads.every(({ containers }) => containers.every((container) => resource in container[side]));
}
