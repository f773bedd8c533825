import { namespaceKey } from '../../kube/admission/stored.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { hooksOf } from '../../kube/hooks.ts';
import { groupBy } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { valueAt } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';
import { count } from '../../model/wording.ts';
import { allowance, amountOf, type Entry, type Ledger, ledgersIn, totalOf } from './ledger.ts';
import { fateOf, timingDoubt } from './pods.ts';
import { type AdmissionScope, mutationDoubt, nameOf, orderDoubt, rivalDoubt, STORED_DOUBT } from './refusal.ts';

/** A deployer may apply these before the quota that counts them. */
const AHEAD_OF_QUOTAS: readonly string[] = ['NetworkPolicy', 'ResourceQuota'];

/** An entry that finds no room, or not enough. */
interface Shortfall {
  readonly entry: Entry;
  readonly field: Field<unknown>;
  readonly fault: string;
  readonly doubt: string | undefined;
  /** It would fit by itself, so another entry could as well be the one. */
  readonly isShared?: boolean;
}

export function reportOverQuota(admission: AdmissionScope): void {
  const found = ledgersIn(admission).flatMap((ledger) =>
    shortfallsIn(ledger, admission).map((one) => ({ ...one, ledger })),
  );
  const told = new Map<unknown, Set<unknown>>();
  // An object that is refused needs no word on the other bounds that it strains.
  for (const { entry, field, fault, doubt, isShared, ledger } of found.toSorted(
    (one, other) => Number(!!one.doubt) - Number(!!other.doubt),
  )) {
    const { owner } = entry.charge;
    const ofTarget = told.get(owner.holder) ?? new Set();
    if (doubt && ofTarget.has(owner.field)) continue;
    told.set(owner.holder, ofTarget.add(owner.field));
    const help = `Ask for less, or raise ${ledger.bound.key} in the quota.`;
    const related = {
      field: ledger.bound,
      message: 'the quota',
      toldOnceFor: isShared ? shortageOf(ledger, doubt, admission) : undefined,
    };
    admission.report(owner, { field, reason: 'forbidden', fault, help, related }, doubt);
  }
}

/** The same in the base and the change, while the bound and the gravity stay. */
function shortageOf({ quota, bound }: Ledger, doubt: string | undefined, { cluster }: AdmissionScope): string {
  return [cluster.name, namespaceKey(quota), nameOf(quota.field), bound.key, bound.value, doubt].join('\n');
}

function shortfallsIn(ledger: Ledger, admission: AdmissionScope): Shortfall[] {
  const room = ledger.hard - (ledger.given?.amount ?? 0n);
  const tooLarge = ledger.entries
    .filter(({ each }) => each > room)
    .map((entry) => refusalOf(entry, [], ledger, admission));
  const rest = ledger.entries.filter(({ each }) => each <= room);
  if (totalOf(ledger, rest) <= ledger.hard) return tooLarge;
  const shortfall =
    crowdedOut(rest, ledger, admission) ??
    appliedTooLate(rest, ledger, admission) ??
    partlyFitting(rest, ledger, admission) ??
    waiting(rest, ledger);
  return shortfall ? [...tooLarge, { ...shortfall, isShared: true }] : tooLarge;
}

/**
 * The first entry that finds no room even if each workload has only one Pod. What the cluster already holds comes
 * first, and what runs there unchanged has all its Pods.
 */
function crowdedOut(entries: readonly Entry[], ledger: Ledger, admission: AdmissionScope): Shortfall | undefined {
  const sure = entries.filter((entry) => entry.stay === 'lasting' && isSureToCome(entry));
  const isRunning = ({ charge }: Entry): boolean => admission.previousOf(charge.owner) === charge.owner.field;
  const running = sure.filter(isRunning).map((entry) => ({ ...entry, initial: entry.least }));
  const allRun = totalOf(ledger, running) <= ledger.hard;
  const rankOf = (entry: Entry): number =>
    isRunning(entry) || earlinessOf(entry, ledger, admission) ? 0 : entry.charge.made ? 2 : 1;
  const ranked = sure.map((entry) => ({ entry, rank: rankOf(entry) })).sort((one, other) => one.rank - other.rank);
  const before: Entry[] = [];
  let total = totalOf(ledger, []);
  let doubtful: Shortfall | undefined;
  for (const { entry } of ranked) {
    const initial = allRun && isRunning(entry) ? entry.least : 1;
    total += entry.each * BigInt(initial);
    if (total > ledger.hard && !(doubtful && earlinessOf(entry, ledger, admission))) {
      const shortfall = refusalOf(entry, before, ledger, admission);
      if (!earlinessOf(entry, ledger, admission)) return shortfall;
      doubtful = shortfall;
    }
    before.push({ ...entry, initial });
  }
  return doubtful;
}

/** A DaemonSet may match no node. */
function isSureToCome({ least, charge }: Entry): boolean {
  return least > 0 && !(charge.isPerPod && charge.owner.field.resource.id.kind === 'DaemonSet');
}

/** The first new object that is applied once the workloads of earlier targets have taken its room. */
function appliedTooLate(entries: readonly Entry[], ledger: Ledger, admission: AdmissionScope): Shortfall | undefined {
  const { cluster } = admission;
  const isNew = ({ charge }: Entry): boolean => !admission.previousOf(charge.owner);
  const sure = entries
    .filter((entry) => isSureToCome(entry) && (entry.stay === 'lasting' || (entry.stay === 'job' && isNew(entry))))
    .map((entry) => (isNew(entry) ? entry : { ...entry, initial: entry.least }));
  const byHolder = groupBy(sure, ({ charge }) => charge.owner.holder);
  const holders = cluster.members.filter((member) => byHolder.has(member));
  for (const [place, holder] of holders.entries()) {
    const applied = byHolder.get(holder)?.filter((entry) => !entry.charge.made && isNew(entry)) ?? [];
    if (applied.length === 0) continue;
    const before = holders.slice(0, place).flatMap((earlier) => {
      // Bundles are applied in turn, and none waits for a Job. Flux and Argo CD try again until it has ended.
      const isInTurn = !earlier.target.deployments && !holder.target.deployments;
      const isBefore = isInTurn || cluster.isAppliedBefore(earlier, holder);
      return isBefore ? (byHolder.get(earlier) ?? []).filter(({ stay }) => isInTurn || stay === 'lasting') : [];
    });
    let total = totalOf(ledger, before);
    // Then it is not known which of them go without, nor how much is left.
    if (total > ledger.hard) return undefined;
    for (const entry of applied) {
      total += entry.each;
      if (total > ledger.hard) return refusalOf(entry, before, ledger, admission);
      before.push(entry);
    }
  }
  return undefined;
}

/** What the change brings, and what has most replicas, is taken last: that is the line to look at. */
function partlyFitting(entries: readonly Entry[], ledger: Ledger, admission: AdmissionScope): Shortfall | undefined {
  const rankOf = ({ charge: { owner, made }, initial, stay }: Entry): number =>
    made ? (admission.previousOf(owner) === owner.field ? 1 : 5) + (stay === 'job' ? 2 : 0) + (initial > 1 ? 1 : 0) : 0;
  const staying = entries
    .filter(({ stay }) => stay !== 'occasional')
    .toSorted((one, other) => rankOf(one) - rankOf(other));
  let total = totalOf(ledger, []);
  for (const entry of staying) {
    const { charge, each, initial, stay } = entry;
    const fitting = (ledger.hard - total) / each;
    total += each * BigInt(initial);
    if (total <= ledger.hard) continue;
    const need = `the namespace needs ${amountOf(ledger, totalOf(ledger, staying))} of ${ledger.bound.key}, more than ${allowance(ledger)}`;
    const { pod, made = 'object', owner } = charge;
    const share =
      initial > 1 ? `${fitting > 0n ? `only ${fitting}` : 'none'} of the ${count(initial, made)}` : `no ${made}`;
    const asks = pod?.count.leastAt;
    return {
      entry,
      field: initial > 1 && asks?.resource === owner.field.resource ? asks : charge.fieldFor(ledger.bound.key),
      fault: `${need}, so there is room for ${share} of this ${owner.field.resource.id.kind}`,
      doubt:
        stay === 'job'
          ? 'A Job waits until there is room.'
          : 'Which of them go without depends on the order of creation.',
    };
  }
  return undefined;
}

/**
 * A hook or a CronJob needs room beside all that lasts, unless it runs only before the first installation. CronJobs
 * with the same schedule need it together.
 */
function waiting(entries: readonly Entry[], ledger: Ledger): Shortfall | undefined {
  const total = totalOf(
    ledger,
    entries.filter(({ stay }) => stay === 'lasting'),
  );
  const takenAt = new Map<string | Entry, bigint>();
  for (const entry of entries) {
    const { stay, each, initial, charge } = entry;
    const { resource } = charge.owner.field;
    if (stay !== 'occasional' || initial === 0 || hooksOf(resource).join() === 'pre-install') continue;
    const time = scheduleOf(resource) ?? entry;
    const [need, ofOthers] = [each * BigInt(initial), takenAt.get(time) ?? 0n];
    takenAt.set(time, ofOthers + need);
    if (total + ofOthers + need <= ledger.hard) continue;
    const rivals = ofOthers > 0n ? 'what always runs or starts at the same time' : 'what always runs';
    return {
      entry,
      field: charge.fieldFor(ledger.bound.key),
      fault: `a run of this ${resource.id.kind} needs ${amountOf(ledger, need)} of ${ledger.bound.key}, and ${rivals} takes ${amountOf(ledger, total + ofOthers)} of ${allowance(ledger)}`,
      doubt: 'What does not fit is refused until there is room.',
    };
  }
  return undefined;
}

function scheduleOf({ id, written }: Resource): string | undefined {
  if (id.kind !== 'CronJob') return undefined;
  return JSON.stringify(['schedule', 'timeZone'].map((key) => valueAt(written, ['spec', key])));
}

function refusalOf(entry: Entry, before: readonly Entry[], ledger: Ledger, admission: AdmissionScope): Shortfall {
  const { charge, each, least } = entry;
  const { bound, quota, given } = ledger;
  const mutator = [entry, ...before].reduce<Field<unknown> | undefined>(
    (found, one) => found ?? one.charge.mutatorFor(bound.key),
    undefined,
  );
  const doubt =
    mutationDoubt(mutator) ??
    rivalDoubt(quota, admission) ??
    arrivalDoubt(
      before.filter((one) => one.charge.owner.holder !== charge.owner.holder),
      admission,
    ) ??
    earlinessOf(entry, ledger, admission) ??
    (charge.pod && (charge.isPerPod || least === 0) ? timingDoubt(charge.pod, quota, admission) : undefined);
  const used = totalOf(ledger, before);
  const others =
    before.length > 0
      ? `the rest of the namespace${given ? `, with its ${given.name},` : ''}`
      : `the namespace's ${given?.name}`;
  const room = used > 0n ? `and ${others} takes ${amountOf(ledger, used)} of` : 'more than';
  const fate =
    charge.made === 'Pod' && charge.pod ? fateOf(charge.pod, doubt) : `it ${doubt ? 'may be' : 'is'} refused`;
  return {
    entry,
    field: charge.fieldFor(bound.key),
    fault: `${subjectOf(entry)} needs ${amountOf(ledger, each)} of ${bound.key}, ${room} ${allowance(ledger)}, so ${fate}`,
    doubt,
  };
}

/** Other targets take their share only if they reach the cluster as they were rendered. */
function arrivalDoubt(others: readonly Entry[], { cluster }: AdmissionScope): string | undefined {
  const doubt = others.map(({ charge }) => Presence.in(cluster).doubtAbout(charge.owner.holder)).find(Boolean);
  return doubt && `There may be room, since ${doubt}.`;
}

/** Why it may be in the cluster before the quota is. A workload's next Pod never is. */
function earlinessOf({ charge }: Entry, { quota, bound }: Ledger, admission: AdmissionScope): string | undefined {
  const { owner, made } = charge;
  if (charge.isHeld(quota.field, bound.key)) return STORED_DOUBT;
  if (made === 'Pod' || made === 'Job') return undefined;
  if (AHEAD_OF_QUOTAS.includes(owner.field.resource.id.kind))
    return 'It passes if it is applied before the quota takes effect.';
  return admission.previousOf(owner) ? undefined : orderDoubt(owner, quota, admission);
}

function subjectOf({ charge: { owner, made, isPerPod } }: Entry): string {
  const { kind } = owner.field.resource.id;
  if (!made) return `this ${kind}`;
  return isPerPod ? `each ${made}` : `the ${made} of this ${kind}`;
}
