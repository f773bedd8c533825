import { givesDefault, type WantedDefault } from '../../kube/admission/limit-defaults.ts';
import { isSpentJob, runsAsHook } from '../../kube/admission/past-runs.ts';
import { hasKnownNamespace, isSent, namespaceKey, Stored } from '../../kube/admission/stored.ts';
import { type AdmittedPod, type AskedPod, podsAskedIn } from '../../kube/admission/workload-pods.ts';
import { type ClusterObjects, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { escapesPruning, mayPrune } from '../../kube/deploy-marks.ts';
import { podTemplateOf } from '../../kube/pod-templates.ts';
import { remembered } from '../../model/collections.ts';
import { isSameJson, stringifyJson } from '../../model/json.ts';
import { groupOf } from '../../model/resource.ts';
import { accountRefusals } from './accounts.ts';
import { priorityRefusals, runtimeRefusals } from './classes.ts';
import { clashingDefaults } from './defaults.ts';
import { outsideRanges } from './limit-ranges.ts';
import {
  type AdmissionScope,
  mutationDoubt,
  nameOf,
  orderDoubt,
  type Refusal,
  rivalDoubt,
  STORED_DOUBT,
} from './refusal.ts';
import { lackingAmounts } from './required-amounts.ts';

type PodCheck = 'defaults' | 'ranges' | 'required' | 'priority' | 'runtime' | 'account';
type Refusals = Readonly<Partial<Record<PodCheck, readonly Refusal[]>>>;

/** The fields that a mutation must touch to mend a refusal. */
export const AMOUNT_FIELDS: readonly string[] = [
  'resources',
  'priorityClassName',
  'runtimeClassName',
  'activeDeadline',
];
const FIELDS: Readonly<Record<PodCheck, readonly string[]>> = {
  defaults: ['resources'],
  ranges: ['resources'],
  required: AMOUNT_FIELDS,
  priority: ['priority', 'preemptionPolicy'],
  runtime: ['runtimeClassName', 'overhead'],
  account: ['serviceAccount', 'secret', 'Secret'],
};
/** Their objects can put a LimitRange in any namespace. */
const GENERATORS: ReadonlySet<string> = new Set(['kyverno.io', 'policies.kyverno.io', 'capsule.clastix.io']);

const ofAmounts = new WeakMap<AskedPod, readonly Refusals[]>();
const strays = new WeakMap<ClusterObjects, Strays>();

export function reportPods(check: PodCheck, admission: AdmissionScope): void {
  for (const asked of podsAskedIn(admission.cluster, admission.minor)) {
    const outcomes = outcomesOf(check, asked, admission);
    const refusals = outcomes.map((outcome) => outcome[check] ?? []).find(({ length }) => length > 0);
    if (!refusals || !isSent(asked.owner)) continue;
    const orderDecides = outcomes.some(isClear)
      ? 'Several LimitRanges give defaults, in no fixed order, and with some of them it passes.'
      : undefined;
    for (const refusal of refusals) {
      const doubt =
        mutationDoubt(asked.mutatorOf(...FIELDS[check])) ??
        orderDecides ??
        (refusal.reason === 'required' ? defaultsDoubt(asked.owner, admission.cluster) : undefined) ??
        rivalDoubt(refusal.cause, admission) ??
        timingDoubt(asked, refusal.cause, admission);
      admission.report(asked.owner, { ...refusal, fault: `${refusal.fault}, so ${fateOf(asked, doubt)}` }, doubt);
    }
  }
}

/** The Pods that get as far as a quota's sums. */
export function passingOutcomes(asked: AskedPod, admission: AdmissionScope): AdmittedPod[] {
  const verdicts = amountRefusals(asked, admission);
  const isRefused = [priorityRefusals, runtimeRefusals, accountRefusals].some((check) => check(asked).length > 0);
  return isRefused ? [] : asked.outcomes.filter((_, index) => isClear(verdicts[index] ?? {}));
}

export function fateOf({ isBare, owner }: AskedPod, doubt: string | undefined): string {
  const { kind } = owner.field.resource.id;
  if (isBare) return doubt ? 'the Pod may be refused' : 'the Pod is refused';
  return doubt ? `the Pods of this ${kind} may be refused` : `every Pod of this ${kind} is refused`;
}

/** Why no Pod of it may meet the plugin's object. */
export function timingDoubt(asked: AskedPod, cause: Placed | undefined, admission: AdmissionScope): string | undefined {
  const { least, leastAt } = asked.count;
  if (least === 0) return `With its ${leastAt.key} as it is, it may ask for no Pod yet.`;
  const { owner } = asked;
  if (!asked.isBare && owner.field.resource.id.kind !== 'Job' && !runsAsHook(owner)) return undefined;
  return hasRun(asked, admission) ? STORED_DOUBT : orderDoubt(owner, cause, admission);
}

/** A stored Pod is not admitted again, and a stored Job makes no more. */
export function hasRun({ owner, isBare, template }: AskedPod, admission: AdmissionScope): boolean {
  const previous = admission.previousOf(owner);
  if (!previous || isBare) return previous !== undefined;
  return isSpentJob(previous.resource) && isSameJson(podTemplateOf(previous)?.written, template.written);
}

function outcomesOf(check: PodCheck, asked: AskedPod, admission: AdmissionScope): readonly Refusals[] {
  if (check === 'priority') return [{ priority: priorityRefusals(asked) }];
  if (check === 'runtime') return [{ runtime: runtimeRefusals(asked) }];
  return check === 'account' ? [{ account: accountRefusals(asked) }] : amountRefusals(asked, admission);
}

/** One for each order of the LimitRanges, and none where the namespace has no limit and no quota. */
function amountRefusals(asked: AskedPod, { stored }: AdmissionScope): readonly Refusals[] {
  const [ranges, quotas] = [asked.ranges, stored.beside('v1/ResourceQuota', asked.owner)];
  if (ranges.length + quotas.length === 0) return [];
  return remembered(ofAmounts, asked, () =>
    asked.outcomes.map((admitted): Refusals => {
      const defaults = clashingDefaults(admitted, ranges);
      // An invalid Pod gets no further, and its request is often above the maximum only for that reason.
      if (defaults.length > 0) return { defaults };
      return { ranges: outsideRanges(admitted, ranges), required: lackingAmounts(admitted, quotas, ranges) };
    }),
  );
}

function isClear(refusals: Refusals): boolean {
  return Object.values(refusals).every(({ length }) => length === 0);
}

/** What may give defaults to Pods that are not known to be beside it. */
interface Strays {
  readonly ranges: readonly Placed[];
  readonly generator: Placed | undefined;
  /** By `namespaceKey`: a LimitRange that the change removes from the files, and not from the cluster. */
  readonly leftovers: ReadonlyMap<string, Placed>;
  /** By `namespaceKey`, and the default that is wanted. */
  readonly givers: Map<string, Placed | undefined>;
}

export function defaultsDoubt(owner: Placed, cluster: ClusterObjects, wanted?: WantedDefault): string | undefined {
  const { ranges, generator, leftovers, givers } = remembered(strays, cluster, straysIn);
  const mayShare = (range: Placed): boolean =>
    namespaceKey(range) === namespaceKey(owner) ? !range.field.isSet : ![range, owner].every(hasKnownNamespace);
  const leftover = leftovers.get(namespaceKey(owner));
  if (leftover) return `Nothing prunes ${nameOf(leftover.field)}, so the cluster keeps its defaults.`;
  const giver =
    generator ??
    remembered(givers, JSON.stringify([namespaceKey(owner), wanted]), () => {
      if (!wanted) return ranges.find(mayShare);
      const giving = Stored.in(cluster)
        .all('v1/LimitRange')
        .filter(({ field }) => givesDefault(field, wanted));
      return [...giving, ...ranges.filter(({ field }) => !field.isSet)].find(mayShare);
    });
  return giver && `${nameOf(giver.field)} may give this namespace defaults.`;
}

function leftoversIn(cluster: ClusterObjects): Placed[] {
  return (cluster.base ? Stored.in(cluster.base).all('v1/LimitRange') : []).filter(
    ({ field: { resource }, holder, namespace }) =>
      holder.target.deployers.some((one) => !mayPrune(one) || escapesPruning(resource, one)) &&
      cluster.find({ ...resource.id, group: '', namespace }).length === 0,
  );
}

function straysIn(cluster: ClusterObjects): Strays {
  const all = cluster.members.flatMap((holder) => holder.objects.map((object) => placedIn(holder, object)));
  return {
    ranges: all.filter(({ field }) => field.resource.id.kind === 'LimitRange'),
    generator: all.find(
      ({ field: { resource } }) =>
        GENERATORS.has(groupOf(resource.id.apiVersion)) && /[lL]imitRange/.test(stringifyJson(resource.written)),
    ),
    leftovers: new Map(leftoversIn(cluster).map((one) => [namespaceKey(one), one])),
    givers: new Map(),
  };
}
