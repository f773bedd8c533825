import {
  type AskedClaim,
  claimsOf,
  defaultStorageClassFor,
  mutatorOfClaim,
  namedClassOf,
  ownClaimOf,
  storageRequestOf,
} from '../../kube/admission/claims.ts';
import { mutatorOf } from '../../kube/admission/mutators.ts';
import { coversClaim, scopesOf } from '../../kube/admission/quota-scopes.ts';
import {
  amountNamed,
  countOf,
  type Usage,
  usageOfClaim,
  usageOfDevices,
  usageOfObject,
  usageOfPod,
} from '../../kube/admission/quota-usage.ts';
import { requestFor } from '../../kube/admission/request.ts';
import { isSent, namespaceKey } from '../../kube/admission/stored.ts';
import { type AskedPod, podsAskedIn } from '../../kube/admission/workload-pods.ts';
import { type Placed, placedIn } from '../../kube/cluster-objects.ts';
import type { PersistentVolumeClaimTemplate, ResourceQuota } from '../../kube/generated/core-v1.ts';
import { append, highestScoring } from '../../model/collections.ts';
import { Field } from '../../model/field.ts';
import { valueAt } from '../../model/path.ts';
import { groupKindKey, kindKey } from '../../model/resource.ts';
import { mainSourceOf, mayHideAmount } from './amounts.ts';
import { AMOUNT_FIELDS, hasRun, passingOutcomes } from './pods.ts';
import type { AdmissionScope } from './refusal.ts';
import { hasUnknownScopes, surelyCovers } from './required-amounts.ts';

/** An object that counts against a quota, or the like objects that a controller makes for one. */
export interface Charge {
  readonly owner: Placed;
  /** What a controller makes: `Pod`, `claim`. An object that is applied has none. */
  readonly made?: string;
  /** The workload or Pod that it comes with. */
  readonly pod?: AskedPod;
  /** There is one for each Pod. */
  readonly isPerPod?: boolean;
  /** What one takes. Zero where the quota does not cover it, or the amount is unknown. */
  amountUnder(quota: Field<ResourceQuota>, name: string): bigint;
  /** Whether the cluster holds it already, with no less, so that it is not charged anew. */
  isHeld(quota: Field<ResourceQuota>, name: string): boolean;
  fieldFor(name: string): Field<unknown>;
  mutatorFor(name: string): Field<unknown> | undefined;
}

interface Head {
  readonly kind?: string;
  readonly spec?: { readonly type?: string };
}

/** What each kind's controller makes besides Pods. */
const COMPANIONS: ReadonlyMap<string, readonly [noun: string, resource: string]> = new Map([
  ['apps/v1/Deployment', ['ReplicaSet', 'replicasets.apps']],
  ['apps/v1/DaemonSet', ['ControllerRevision', 'controllerrevisions.apps']],
  ['apps/v1/StatefulSet', ['ControllerRevision', 'controllerrevisions.apps']],
  ['batch/v1/CronJob', ['Job', 'jobs.batch']],
]);

/** By `namespaceKey`, for the namespaces that have a quota. An object that is defined twice counts once. */
export function chargesIn(admission: AdmissionScope): Map<string, Charge[]> {
  const { cluster, stored, minor } = admission;
  const charges = new Map<string, Charge[]>();
  if (stored.all('v1/ResourceQuota').length === 0) return charges;
  const asked = new Map<unknown, AskedPod[]>();
  for (const pod of podsAskedIn(cluster, minor)) append(asked, pod.owner.field, pod);
  const byIdentity = new Map<unknown, Placed>();
  for (const holder of cluster.members) {
    for (const owner of holder.objects.map((object) => placedIn(holder, object))) {
      if (!owner.field.isSet || stored.beside('v1/ResourceQuota', owner).length === 0 || !isSent(owner)) continue;
      const { id } = owner.field.resource;
      byIdentity.set(id.name ? `${namespaceKey(owner)}/${groupKindKey(id)}/${id.name}` : owner, owner);
    }
  }
  for (const owner of byIdentity.values()) {
    const pod = asked.get(owner.field)?.find((one) => one.owner.holder === owner.holder);
    const own = pod?.isBare ? [] : [ofObject(owner, admission)];
    for (const charge of [...own, ...(pod ? ofWorkload(pod, admission) : [])])
      append(charges, namespaceKey(owner), charge);
  }
  return charges;
}

function ofPods(pod: AskedPod, admission: AdmissionScope): Charge | undefined {
  const specs = passingOutcomes(pod, admission).map((outcome) => outcome.pod.at('spec'));
  const [first] = specs;
  if (!first) return undefined;
  const usages = specs.map((spec) => ({ spec, usage: usageOfPod(spec.value) }));
  const sources = [first, ...pod.ranges.map(({ field }) => field)];
  return {
    owner: pod.owner,
    pod,
    ...(!pod.isBare && { made: 'Pod', isPerPod: true }),
    amountUnder(quota, name): bigint {
      if (!isPodCount(name) && sources.some((field) => mayHideAmount(field, amountNamed(name).resource))) return 0n;
      const amounts = usages.map(({ spec, usage }) => (surelyCovers(quota, spec) ? (usage.get(name) ?? 0n) : 0n));
      return highestScoring(amounts, (amount) => -Number(amount)) ?? 0n;
    },
    isHeld: () => hasRun(pod, admission),
    fieldFor(name): Field<unknown> {
      const { side, resource } = amountNamed(name);
      return isPodCount(name) ? headOf(pod.owner).at('kind') : mainSourceOf(first, side, resource);
    },
    mutatorFor: (name) => (isPodCount(name) ? undefined : pod.mutatorOf(...AMOUNT_FIELDS)),
  };
}

function isPodCount(name: string): boolean {
  return name === 'pods' || name === 'count/pods';
}

function ofObject(owner: Placed, admission: AdmissionScope): Charge {
  const { field, holder } = owner;
  const claim = ownClaimOf(owner);
  if (claim) return ofClaim(claim, admission);
  const usage = usageOfObject(field, holder);
  const previous = admission.previousOf(owner);
  const before = previous && usageOfObject(previous, holder);
  const head = headOf(owner);
  const isOfType = (name: string): boolean => name.startsWith('services.');
  return {
    owner,
    amountUnder: (quota, name) => (isOfType(name) && mayHideAmount(field, name) ? 0n : unscoped(usage, quota, name)),
    isHeld: (_, name) => (before?.get(name) ?? 0n) >= (usage.get(name) ?? 0n),
    fieldFor: (name) => (isOfType(name) ? head.at('spec').at('type') : head.at('kind')),
    mutatorFor: (name) =>
      isOfType(name) ? mutatorOf(admission.cluster, () => [requestFor(field, holder)], ['type', 'Ports']) : undefined,
  };
}

function ofWorkload(pod: AskedPod, admission: AdmissionScope): Charge[] {
  const { owner } = pod;
  const { stored } = admission;
  const isStored = admission.previousOf(owner) !== undefined;
  const made = (noun: string, usage: Usage, field: Field<unknown>, isPerPod: boolean): Charge => ({
    owner,
    pod,
    made: noun,
    isPerPod,
    amountUnder: (quota, name) => unscoped(usage, quota, name),
    isHeld: () => (isPerPod ? hasRun(pod, admission) : isStored && noun !== 'Job'),
    fieldFor: () => field,
    mutatorFor: () => undefined,
  });
  const companion = COMPANIONS.get(kindKey(owner.field.resource.id));
  const devices = pod.template
    .at('spec')
    .at('resourceClaims')
    .items()
    .map((claim) => claim.at('resourceClaimTemplateName'))
    .filter(({ value }) => value)
    .map((name) => {
      const template = stored.named('resource.k8s.io/v1/ResourceClaimTemplate', name.value ?? '', owner);
      return made('ResourceClaim', usageOfDevices(template?.field.value?.spec?.spec), name, true);
    });
  // A StatefulSet takes up a claim that has the name that it would give.
  const isAdopted = ({ claim, isEphemeral }: AskedClaim): boolean => {
    const { id, written } = owner.field.resource;
    const first = valueAt(written, ['spec', 'ordinals', 'start']) ?? 0;
    const name = `${claim.value?.metadata?.name}-${id.name}-${typeof first === 'number' ? first : 0}`;
    return !isEphemeral && stored.named('v1/PersistentVolumeClaim', name, owner) !== undefined;
  };
  return [
    ...(companion ? [made(companion[0], countOf(companion[1]), headOf(owner).at('kind'), false)] : []),
    ...[ofPods(pod, admission) ?? []].flat(),
    ...claimsOf(pod)
      .filter((claim) => !isAdopted(claim))
      .map((claim) => ofClaim(claim, admission)),
    ...devices,
  ];
}

function ofClaim(asked: AskedClaim, admission: AdmissionScope): Charge {
  const { owner, claim, pod, isEphemeral } = asked;
  const defaultClass = defaultStorageClassFor(owner, admission.cluster);
  const amountOf = (one: Field<PersistentVolumeClaimTemplate>, quota: Field<ResourceQuota>, name: string): bigint => {
    if (hasUnknownScopes(quota) || !coversClaim(scopesOf(quota.value), one.value?.spec)) return 0n;
    if (name.endsWith('storage') && mayHideAmount(one, 'storage')) return 0n;
    return usageOfClaim(one.value?.spec, namedClassOf(one.value) ?? defaultClass).get(name) ?? 0n;
  };
  return {
    owner,
    ...(pod && { pod, made: 'claim', isPerPod: true }),
    amountUnder: (quota, name) => amountOf(claim, quota, name),
    isHeld(quota, name): boolean {
      if (pod) return isEphemeral ? hasRun(pod, admission) : admission.previousOf(owner) !== undefined;
      const previous = admission.previousOf({ ...owner, field: claim });
      if (!previous) return false;
      return mayHideAmount(previous, 'storage') || amountOf(previous, quota, name) >= amountOf(claim, quota, name);
    },
    fieldFor: (name) => (name.endsWith('storage') ? storageRequestOf(claim) : pod ? claim : headOf(owner).at('kind')),
    mutatorFor: (name) => (name.includes('storage') ? mutatorOfClaim(asked, admission.cluster) : undefined),
  };
}

function unscoped(usage: Usage, quota: Field<ResourceQuota>, name: string): bigint {
  const amount = usage.get(name);
  return amount && scopesOf(quota.value).length === 0 && !hasUnknownScopes(quota) ? amount : 0n;
}

function headOf({ field }: Placed): Field<Head> {
  return new Field<Head>(field.resource, {});
}
