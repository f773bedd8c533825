import { remembered } from '../../model/collections.ts';
import { Field } from '../../model/field.ts';
import { scalarText } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import { isUnknownAt } from '../../model/placeholder.ts';
import { groupKindKey } from '../../model/resource.ts';
import type { ClusterObjects, Placed } from '../cluster-objects.ts';
import type { DaemonSet, Deployment } from '../generated/apps-v1.ts';
import type { CronJob, Job, JobSpec } from '../generated/batch-v1.ts';
import { type IntOrString, parsePercent } from '../int-or-string.ts';
import { isSent, namespaceKey } from './stored.ts';

/** How many Pods of one workload are there at a time, outside a rolling update. */
export interface PodCount {
  /** Zero where none may ever be asked for: it is suspended, scaled to zero, a test hook, or the number is unknown. */
  readonly least: number;
  /** Infinite for a DaemonSet, and for an unknown number. */
  readonly most: number;
  /** How many are asked for at first. An autoscaler may then move it between the two. */
  readonly initial: number;
  /** The fields that set them. An autoscaler's are in another object. */
  readonly leastAt: Field<unknown>;
  readonly mostAt: Field<unknown>;
}

type Range = Readonly<Record<string, unknown>>;

interface ScalerKind {
  readonly least: readonly [field: string, byDefault: number];
  readonly most: readonly [field: string, byDefault: number];
}

const SCALERS: ReadonlyMap<string, ScalerKind> = new Map([
  ['autoscaling/HorizontalPodAutoscaler', { least: ['minReplicas', 1], most: ['maxReplicas', 1] }],
  ['keda.sh/ScaledObject', { least: ['minReplicaCount', 0], most: ['maxReplicaCount', 100] }],
]);
const SCALER_KINDS = [
  'autoscaling/v1/HorizontalPodAutoscaler',
  'autoscaling/v2/HorizontalPodAutoscaler',
  'keda.sh/v1alpha1/ScaledObject',
];
const JOB_CONTROLLER = 'kubernetes.io/job-controller';

const scalers = new WeakMap<ClusterObjects, ReadonlyMap<string, Field<unknown>>>();

export function podCountOf(owner: Placed, cluster: ClusterObjects): PodCount {
  const count = askedBy(owner, cluster);
  return isSent(owner) ? count : { ...count, least: 0, initial: 0, leastAt: owner.field };
}

function askedBy(owner: Placed, cluster: ClusterObjects): PodCount {
  const { field } = owner;
  switch (field.resource.id.kind) {
    case 'Pod':
      return exactly(field, 1);
    case 'DaemonSet':
      return { ...exactly(field, 1), most: Number.POSITIVE_INFINITY };
    case 'Job':
      return ofJob((field as Field<Job>).at('spec'));
    case 'CronJob': {
      const spec = (field as Field<CronJob>).at('spec');
      return unless(spec.at('suspend'), ofJob(spec.at('jobTemplate').at('spec')));
    }
    default:
      return ofReplicas(owner, cluster);
  }
}

function ofJob(spec: Field<JobSpec>): PodCount {
  const [parallelism, completions] = [spec.at('parallelism').or(1), spec.at('completions')];
  const fewer = (completions.value ?? Number.POSITIVE_INFINITY) < (parallelism.value ?? 1) ? completions : parallelism;
  const count = written([completions, parallelism].find(isUnknown) ?? fewer);
  const manager = spec.at('managedBy');
  return unless(manager.with(manager.isSet && manager.value !== JOB_CONTROLLER), unless(spec.at('suspend'), count));
}

function ofReplicas(owner: Placed, cluster: ClusterObjects): PodCount {
  const spec = (owner.field as Field<Deployment>).at('spec');
  const own = written(spec.at('replicas'));
  const { kind, name } = owner.field.resource.id;
  const scaler = remembered(scalers, cluster, indexScalers).get(`${namespaceKey(owner)}/${kind}/${name}`);
  const range = scaler && SCALERS.get(groupKindKey(scaler.resource.id));
  // An autoscaler leaves alone what was scaled to zero.
  if (!range || (own.most === 0 && scaler.resource.id.kind !== 'ScaledObject')) return unless(spec.at('paused'), own);
  const settings = new Field(scaler.resource, scaler.resource.written as { spec?: Range }).at('spec');
  const [lower, upper] = [boundOf(settings, range.least), boundOf(settings, range.most)];
  const initial = lower.least === 0 ? 0 : Math.min(Math.max(own.least, lower.least), upper.most);
  return unless(spec.at('paused'), { ...lower, most: upper.most, mostAt: upper.mostAt, initial });
}

function boundOf(settings: Field<Range>, [name, byDefault]: ScalerKind['least']): PodCount {
  const bound = settings.at(name);
  return written(bound.with(typeof bound.value === 'number' ? bound.value : byDefault));
}

function indexScalers(cluster: ClusterObjects): Map<string, Field<unknown>> {
  return new Map(
    cluster.select({ kinds: SCALER_KINDS, select: (object) => [object] }).map((scaler) => {
      const part = (key: string): string =>
        scalarText(valueAt(scaler.field.resource.written, ['spec', 'scaleTargetRef', key]));
      return [`${namespaceKey(scaler)}/${part('kind') || 'Deployment'}/${part('name')}`, scaler.field];
    }),
  );
}

function written(amount: Field<number>): PodCount {
  if (isUnknown(amount)) return { ...exactly(amount, 0), most: Number.POSITIVE_INFINITY };
  return exactly(amount, Math.max(0, amount.value ?? 1));
}

function exactly(at: Field<unknown>, amount: number): PodCount {
  return { least: amount, most: amount, initial: amount, leastAt: at, mostAt: at };
}

function unless(isHeld: Field<boolean>, count: PodCount): PodCount {
  return isHeld.value || isUnknown(isHeld) ? { ...count, least: 0, initial: 0, leastAt: isHeld } : count;
}

function isUnknown({ resource, path }: Field<unknown>): boolean {
  return isUnknownAt(resource, path);
}

/** The setting under which a rolling update must add a Pod before it may take one away, if there is one. */
export function surgesFirst(workload: Field<unknown>, replicas: number): Field<unknown> | undefined {
  const { kind } = workload.resource.id;
  if (kind === 'DaemonSet') {
    const surge = (workload as Field<DaemonSet>).at('spec').at('updateStrategy').at('rollingUpdate').at('maxSurge');
    return shareOf(surge.value, 100) > 0 ? surge : undefined;
  }
  const spec = (workload as Field<Deployment>).at('spec');
  const rolling = spec.at('strategy').at('rollingUpdate');
  if (kind !== 'Deployment' || !rolling.isSet) return undefined;
  const [unavailable, surge] = [rolling.at('maxUnavailable'), rolling.at('maxSurge')];
  if ([unavailable, surge].some(isUnknown)) return undefined;
  // With no surge, the controller lets one Pod go whatever the setting.
  if (shareOf(unavailable.value, replicas) >= 1 || shareOf(surge.value, replicas) === 0) return undefined;
  return unavailable.isWritten ? unavailable : spec.at('replicas');
}

function shareOf(amount: IntOrString | undefined, whole: number): number {
  return typeof amount === 'number' ? amount : ((parsePercent(amount) ?? 0) * whole) / 100;
}
