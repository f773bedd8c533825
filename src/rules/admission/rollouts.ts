import { surgesFirst } from '../../kube/admission/pod-counts.ts';
import { usageOfPod } from '../../kube/admission/quota-usage.ts';
import { AskedPod } from '../../kube/admission/workload-pods.ts';
import { podTemplateOf } from '../../kube/pod-templates.ts';
import { isSameJson } from '../../model/json.ts';
import { allowance, amountOf, type Entry, type Ledger, ledgersIn, totalOf } from './ledger.ts';
import type { Admitting } from './refusal.ts';

export function reportStuckRollouts(admitting: Admitting): void {
  for (const ledger of ledgersIn(admitting)) {
    const lasting = ledger.entries.filter(({ stay }) => stay === 'lasting');
    const total = totalOf(ledger, lasting);
    // What does not fit as it is has a finding of its own.
    if (total > ledger.hard) continue;
    for (const entry of lasting) {
      const { owner, pod, made, isPerPod } = entry.charge;
      if (!pod || entry.initial === 0) continue;
      const surge = isPerPod && made !== 'claim' ? surgesFirst(owner.field, entry.initial) : undefined;
      const field =
        made === 'ReplicaSet' || made === 'ControllerRevision' ? entry.charge.fieldFor(ledger.bound.key) : surge;
      const used = total + (made === 'Pod' ? freedByChange(entry, pod, ledger, admitting) : 0n);
      if (!field || used + entry.each <= ledger.hard || entry.charge.mutatorFor(ledger.bound.key)) continue;
      const { key } = ledger.bound;
      admitting.report(owner, {
        field,
        reason: 'forbidden',
        fault: `an update of this ${owner.field.resource.id.kind} must first add a ${made}, which needs ${amountOf(ledger, entry.each)} of ${key}, and the namespace already takes ${amountOf(ledger, used)} of ${allowance(ledger)}`,
        help: surge
          ? `Raise ${key} in the quota, or set maxUnavailable to 1 so that an old Pod goes first.`
          : `Raise ${key} in the quota.`,
        related: { field: ledger.bound, message: 'the quota' },
      });
    }
  }
}

/** The Pods that a change replaces keep their room until the new ones are there, and may be the larger. */
function freedByChange({ each, initial }: Entry, pod: AskedPod, { bound }: Ledger, admitting: Admitting): bigint {
  const previous = admitting.previousOf(pod.owner);
  const template = previous && podTemplateOf(previous);
  if (!previous || !template?.isSet || isSameJson(template.written, pod.template.written)) return 0n;
  const old = new AskedPod({ ...pod.owner, field: previous }, template, admitting.cluster, admitting.minor);
  const excess = (usageOfPod(old.outcomes[0].pod.value?.spec).get(bound.key) ?? 0n) - each;
  return excess > 0n ? excess * BigInt(Math.min(initial, old.count.initial)) : 0n;
}
