import type { Json, JsonObject } from '../../../src/model/json.ts';
import { NODE_DEVICE } from '../../cluster/control-plane.ts';
import { COMPUTE, quantity, SIDES, stepOf, sum } from './amounts.ts';
import type { Choices, Fault } from './choices.ts';
import { className, namespaced } from './manifests.ts';
import { allClaims, isStatedByAll, podAmount, type Sketch, type Workload, type WorkloadKind } from './sketch.ts';

/** What a namespace uses of one thing that a quota can limit. */
interface Usage {
  readonly name: string;
  readonly used: number;
  /** Absent for a count. */
  readonly unit?: (typeof COMPUTE)[number] | 'storage';
  readonly fault: Fault;
}

interface Scope {
  readonly name: string;
  readonly operator: 'Exists' | 'DoesNotExist' | 'In' | 'NotIn';
  readonly values?: readonly string[];
  covers(workload: Workload): boolean;
}

/** For a sketch that has its defaults. */
export function drawQuotas(sketch: Sketch, choices: Choices): JsonObject[] {
  const quotas: JsonObject[] = [];
  const add = (name: string, usages: readonly Usage[], scopes: JsonObject = {}): void => {
    const hard = hardOf(usages, choices);
    if (Object.keys(hard).length > 0)
      quotas.push(namespaced('v1', 'ResourceQuota', name, { spec: { hard, ...scopes } }));
  };
  if (choices.needs('quota: scoped') || choices.chance(choices.needs('quota: value') ? 40 : 18)) {
    const all = choices.shuffled(scopesOf(sketch));
    const candidates = choices.needs('quota') ? all.filter(({ covers }) => sketch.workloads.some(covers)) : all;
    const [first, second] = candidates;
    const isPair = choices.chance(25) && first?.name.slice(-6) !== second?.name.slice(-6);
    const scopes = candidates.slice(0, isPair ? 2 : 1);
    add('scoped', scopedUsages(sketch, scopes, choices), scopeFields(scopes, choices));
  }
  if (choices.needs('quota') || choices.chance(45)) {
    const compute = [...podCounts(sketch.workloads), ...computeUsages(sketch, choices), deviceUsage(sketch)];
    const others = [...objectCounts(sketch), ...portUsages(sketch), ...storageUsages(sketch)];
    const parts = choices.chance(30) ? { compute, objects: others } : { quota: [...compute, ...others] };
    for (const [name, usages] of Object.entries(parts)) add(name, usages);
  }
  return quotas;
}

function hardOf(usages: readonly Usage[], choices: Choices): JsonObject {
  const hard: Record<string, Json> = {};
  for (const { name, used, unit, fault } of choices.shuffled(usages)) {
    const isNeeded = choices.needs(fault) && (used > 0 || fault === 'quota: value not stated');
    if (!isNeeded && !choices.chance(used === 0 ? 6 : unit ? 50 : 25)) continue;
    const isUnstated = fault === 'quota: value not stated';
    if (isUnstated && !choices.plants(fault)) continue;
    const amount = isUnstated ? used * 2 + 1000 : choices.ceiling(used, unit ? stepOf(unit, choices) : 1, fault);
    hard[name] = unit ? quantity(unit, amount, choices) : choices.oneOf([amount, String(amount)]);
  }
  return hard;
}

function podCounts(workloads: readonly Workload[]): Usage[] {
  const used = sum(workloads.map(({ pods }) => pods));
  return ['pods', 'count/pods'].map((name) => ({ name, used, fault: 'quota: Pods' }));
}

function computeUsages({ workloads, overhead }: Sketch, choices: Choices): Usage[] {
  return COMPUTE.flatMap((unit) =>
    SIDES.map((side): Usage => {
      const perPod = (workload: Workload): number => {
        const amount = podAmount(workload, side, unit);
        const hasOverhead = workload.hasRuntimeClass && (side === 'requests' || amount > 0);
        return amount + (hasOverhead ? (overhead[unit] ?? 0) : 0);
      };
      const isCountable = unit === 'ephemeral-storage' || isStatedByAll(workloads, side, unit);
      return {
        name: side === 'requests' && choices.chance(20) ? unit : `${side}.${unit}`,
        used: sum(workloads.map((workload) => workload.pods * perPod(workload))),
        unit,
        fault: isCountable ? 'quota: compute' : 'quota: value not stated',
      };
    }),
  );
}

function deviceUsage({ workloads }: Sketch): Usage {
  const used = sum(workloads.map((workload) => workload.pods * podAmount(workload, 'requests', NODE_DEVICE)));
  return { name: `requests.${NODE_DEVICE}`, used, fault: 'quota: device' };
}

function objectCounts(sketch: Sketch): Usage[] {
  const { workloads, services, configMaps, secrets } = sketch;
  const count = (...kinds: WorkloadKind[]): number => workloads.filter(({ kind }) => kinds.includes(kind)).length;
  const runs = workloads.filter(({ kind, pods }) => kind === 'CronJob' && pods > 0).length;
  const core = {
    // Each namespace gets one with the cluster's certificate.
    configmaps: configMaps + 1,
    secrets,
    services: services.length + count('StatefulSet'),
    persistentvolumeclaims: allClaims(sketch).length,
  };
  const counts = {
    ...core,
    ...Object.fromEntries(Object.entries(core).map(([name, used]) => [`count/${name}`, used])),
    'count/deployments.apps': count('Deployment'),
    'count/replicasets.apps': count('Deployment', 'ReplicaSet'),
    'count/statefulsets.apps': count('StatefulSet'),
    'count/daemonsets.apps': count('DaemonSet'),
    'count/jobs.batch': count('Job') + runs,
    'count/cronjobs.batch': count('CronJob'),
  };
  return Object.entries(counts).map(([name, used]) => ({ name, used, fault: 'quota: objects' }));
}

function portUsages({ services }: Sketch): Usage[] {
  const counts = {
    'services.nodeports': sum(services.map(({ ports, hasNodePorts }) => (hasNodePorts ? ports : 0))),
    'services.loadbalancers': services.filter(({ type }) => type === 'LoadBalancer').length,
  };
  return Object.entries(counts).map(([name, used]) => ({ name, used, fault: 'quota: ports' }));
}

function storageUsages(sketch: Sketch): Usage[] {
  const fallback = sketch.defaultClass === 'StorageClass' ? 'slow' : undefined;
  const claims = allClaims(sketch);
  const fault = 'quota: storage';
  const byClass = (['fast', 'slow'] as const).flatMap((name): Usage[] => {
    const sizes = claims.filter(({ storageClass = fallback }) => storageClass === name).map(({ size }) => size);
    const prefix = `${className(name)}.storageclass.storage.k8s.io`;
    return [
      { name: `${prefix}/requests.storage`, used: sum(sizes), unit: 'storage', fault },
      { name: `${prefix}/persistentvolumeclaims`, used: sizes.length, fault },
    ];
  });
  return [{ name: 'requests.storage', used: sum(claims.map(({ size }) => size)), unit: 'storage', fault }, ...byClass];
}

function scopesOf({ defaultClass }: Sketch): Scope[] {
  const classOf = ({ priorityClass }: Workload): string | undefined =>
    priorityClass ?? (defaultClass === 'PriorityClass' ? 'low' : undefined);
  const isBestEffort = ({ containers }: Workload): boolean =>
    containers.every(({ requests }) => !requests.cpu && !requests.memory);
  const [name, operator] = ['PriorityClass', 'Exists'] as const;
  return [
    { name: 'BestEffort', operator, covers: isBestEffort },
    { name: 'NotBestEffort', operator, covers: (workload) => !isBestEffort(workload) },
    { name: 'Terminating', operator, covers: ({ hasDeadline }) => hasDeadline },
    { name: 'NotTerminating', operator, covers: ({ hasDeadline }) => !hasDeadline },
    { name: 'CrossNamespacePodAffinity', operator, covers: ({ avoidsOtherNamespaces }) => avoidsOtherNamespaces },
    { name, operator, covers: (workload) => classOf(workload) !== undefined },
    { name, operator: 'DoesNotExist', covers: (workload) => classOf(workload) === undefined },
    { name, operator: 'In', values: [className('high')], covers: (workload) => classOf(workload) === 'high' },
    { name, operator: 'In', values: [className('low')], covers: (workload) => classOf(workload) === 'low' },
    { name, operator: 'NotIn', values: [className('high')], covers: (workload) => classOf(workload) !== 'high' },
  ];
}

/** A quota with scopes can limit only Pods, CPU and memory, and for `BestEffort` only Pods. */
function scopedUsages(sketch: Sketch, scopes: readonly Scope[], choices: Choices): Usage[] {
  const workloads = sketch.workloads.filter((workload) => scopes.every(({ covers }) => covers(workload)));
  const compute = scopes.some(({ name }) => name === 'BestEffort')
    ? []
    : computeUsages({ ...sketch, workloads }, choices);
  return [...podCounts(workloads), ...compute.filter(({ unit }) => unit !== 'ephemeral-storage')].map((usage) =>
    usage.fault === 'quota: value not stated' ? usage : { ...usage, fault: 'quota: scoped' },
  );
}

function scopeFields(scopes: readonly Scope[], choices: Choices): JsonObject {
  const listed = scopes.filter(({ operator }) => operator === 'Exists' && choices.chance(60));
  const matchExpressions = scopes
    .filter((scope) => !listed.includes(scope))
    .map(({ name, operator, values }) => ({ scopeName: name, operator, ...(values && { values }) }));
  return {
    ...(listed.length > 0 && { scopes: listed.map(({ name }) => name) }),
    ...(matchExpressions.length > 0 && { scopeSelector: { matchExpressions } }),
  };
}
