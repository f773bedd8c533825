import { surgesFirst } from '../../kube/admission/pod-counts.ts';
import { usageOfPod } from '../../kube/admission/quota-usage.ts';
import { Stored } from '../../kube/admission/stored.ts';
import { AskedPod } from '../../kube/admission/workload-pods.ts';
import type { PodTemplateSpec } from '../../kube/generated/core-v1.ts';
import { podTemplateOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import { allowance, amountOf, type Entry, type Ledger, ledgersIn, totalOf } from './ledger.ts';
import type { AdmissionScope } from './refusal.ts';

/** What an update must add before anything goes, and that one bound of a quota has no room for. */
interface Squeeze {
  readonly ledger: Ledger;
  readonly entry: Entry;
  readonly pod: AskedPod;
  readonly field: Field<unknown>;
  readonly isSurge: boolean;
  /** What the namespace takes as it is, and as the update begins. */
  readonly total: bigint;
  readonly used: bigint;
}

export function reportStuckRollouts(admission: AdmissionScope): void {
  let inBase: ReadonlySet<string> | undefined;
  const hadRoom = (pod: AskedPod): boolean => {
    const { base } = admission.cluster;
    if (!base || !admission.previousOf(pod.owner)) return false;
    const earlier = { ...admission, cluster: base, stored: Stored.in(base), previousOf: (): undefined => undefined };
    inBase ??= new Set(squeezesIn(earlier).map((squeeze) => keyOf(squeeze.pod)));
    return !inBase.has(keyOf(pod));
  };
  for (const { ledger, entry, pod, field, isSurge, total, used } of squeezesIn(admission)) {
    // What does not fit as it is has a finding of its own.
    if (total > ledger.hard) continue;
    const { owner, made } = entry.charge;
    const { key } = ledger.bound;
    admission.report(owner, {
      field,
      reason: 'forbidden',
      fault: `an update of this ${owner.field.resource.id.kind} must first add a ${made}, which needs ${amountOf(ledger, entry.each)} of ${key}, and the namespace already takes ${amountOf(ledger, used)} of ${allowance(ledger)}`,
      help: isSurge
        ? `Raise ${key} in the quota, or set maxUnavailable to 1 so that an old Pod goes first.`
        : `Raise ${key} in the quota.`,
      related: { field: ledger.bound, message: 'the quota' },
      severity: replacedTemplateOf(pod, admission) || hadRoom(pod) ? undefined : 'notice',
    });
  }
}

function squeezesIn(admission: AdmissionScope): Squeeze[] {
  return ledgersIn(admission).flatMap((ledger) => {
    const lasting = ledger.entries.filter(({ stay }) => stay === 'lasting');
    const total = totalOf(ledger, lasting);
    return lasting.flatMap((entry): Squeeze | [] => {
      const { owner, pod, made, isPerPod } = entry.charge;
      if (!pod || entry.initial === 0) return [];
      const surge = isPerPod && made !== 'claim' ? surgesFirst(owner.field, entry.initial) : undefined;
      const field =
        made === 'ReplicaSet' || made === 'ControllerRevision' ? entry.charge.fieldFor(ledger.bound.key) : surge;
      const used = total + (made === 'Pod' ? freedByChange(entry, pod, ledger, admission) : 0n);
      if (!field || used + entry.each <= ledger.hard || entry.charge.mutatorFor(ledger.bound.key)) return [];
      return { ledger, entry, pod, field, isSurge: surge !== undefined, total, used };
    });
  });
}

function keyOf({ owner: { field, namespace } }: AskedPod): string {
  const { kind, name } = field.resource.id;
  return `${namespace}/${kind}/${name}`;
}

/** The base's Pod template, where the change gives the workload another and so rolls it. */
function replacedTemplateOf(pod: AskedPod, admission: AdmissionScope): Field<PodTemplateSpec> | undefined {
  const previous = admission.previousOf(pod.owner);
  const template = previous && podTemplateOf(previous);
  return template?.isSet && !isSameJson(template.written, pod.template.written) ? template : undefined;
}

/** The Pods that a change replaces keep their room until the new ones are there, and may be the larger. */
function freedByChange({ each, initial }: Entry, pod: AskedPod, { bound }: Ledger, admission: AdmissionScope): bigint {
  const previous = admission.previousOf(pod.owner);
  const template = replacedTemplateOf(pod, admission);
  if (!previous || !template) return 0n;
  const old = new AskedPod({ ...pod.owner, field: previous }, template, admission.cluster, admission.minor);
  const excess = (usageOfPod(old.outcomes[0].pod.value?.spec).get(bound.key) ?? 0n) - each;
  return excess > 0n ? excess * BigInt(Math.min(initial, old.count.initial)) : 0n;
}
