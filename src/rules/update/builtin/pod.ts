import type { PodSpec, Toleration } from '../../../kube/generated/core-v1.ts';
import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import { APP_ARMOR_ANNOTATION_PREFIX, MIRROR_ANNOTATION } from '../../../kube/pod-annotations.ts';
import type { Pair } from '../../../model/change.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { listOf } from '../../../model/wording.ts';
import { tolerationKey } from '../../checks/tolerations.ts';
import { kind } from '../../selectors.ts';
import { differences, differs } from './differences.ts';
import { podDifferences } from './dropped.ts';
import { reportChanges } from './frozen.ts';
import { forKind, type KindCheck } from './kind-check.ts';
import { ACCOUNT_FIELDS, accountChanges } from './service-account.ts';

const NEW_POD = 'Give the Pod a new name, or delete it first. A Deployment would replace it for you.';

/** Free, or with a rule of their own. */
const MUTABLE = [
  'containers.image',
  'initContainers.image',
  'activeDeadlineSeconds',
  'tolerations',
  'schedulingGates',
  ...ACCOUNT_FIELDS,
];
const WHILE_GATED = ['nodeSelector', 'affinity.nodeAffinity'];

/** Admission adds each of these to a Pod that does not tolerate its taint, on an update too. */
const DEFAULT_TOLERATIONS: readonly Toleration[] = ['not-ready', 'unreachable'].map((name) => ({
  key: `node.kubernetes.io/${name}`,
  operator: 'Exists',
  effect: 'NoExecute',
}));

export const podCheck: KindCheck = forKind(kind('v1/Pod'), (nextPod, previousPod, context) => {
  const [next, previous] = [nextPod.at('spec'), previousPod.at('spec')];
  const isGated = Boolean(previous.value?.schedulingGates?.length);
  const mutable = isGated ? [...MUTABLE, ...WHILE_GATED] : MUTABLE;
  const changes = podDifferences({ next, previous }, mutable, context.minor).filter(
    (change) => !mayRepeatAdmission(change, previous.value),
  );
  const rule = 'little more than the images of a stored Pod may change';
  reportChanges([...changes, ...accountChanges(next, previous, 'default')], rule, NEW_POD, context);
  checkDeadline(next.at('activeDeadlineSeconds'), previous.at('activeDeadlineSeconds'), context);
  reportChanges(lostTolerations(next, previous), 'a stored Pod must keep its tolerations', NEW_POD, context);
  checkDefaultTolerations(next, previous, context);
  reportChanges(addedGates(next, previous), 'a stored Pod can only lose scheduling gates', NEW_POD, context);
  if (isGated)
    reportChanges(widenings(next, previous), "a gated Pod's choice of nodes can only narrow", NEW_POD, context);
  checkAnnotations(nextPod.at('metadata'), previousPod.at('metadata'), context);
});

/** Admission fills in some fields, from a class or with a default, so naming one may only repeat what is stored. */
function mayRepeatAdmission({ next, previous }: Pair, stored: PodSpec = {}): boolean {
  if (previous.isSet) return false;
  const [, key] = next.path;
  if (key === 'overhead') return Boolean(stored.runtimeClassName);
  if (key !== 'priority' && key !== 'preemptionPolicy') return false;
  return Boolean(stored.priorityClassName) || next.value === 0 || next.value === 'PreemptLowerPriority';
}

function checkDeadline(next: Field<number>, previous: Field<number>, context: Context): void {
  if (previous.value === undefined || (next.value !== undefined && next.value <= previous.value)) return;
  reportChanges([{ next, previous }], "a stored Pod's deadline can only come closer", NEW_POD, context);
}

function lostTolerations(next: Field<PodSpec>, previous: Field<PodSpec>): Pair[] {
  const [now, before] = [next.at('tolerations').items(), previous.at('tolerations').items()];
  const kept = new Set(admittedTolerations(next).map(tolerationKey));
  return before.flatMap((old, index) => {
    if (kept.has(tolerationKey(old.value))) return [];
    const edited = now.length === before.length ? now[index] : undefined;
    return edited
      ? differences(edited, old, ['tolerationSeconds'])
      : [{ next: next.at('tolerations').with(undefined), previous: old }];
  });
}

/** A toleration that covers a default one keeps admission from putting that back, so the stored Pod would lose it. */
function checkDefaultTolerations(next: Field<PodSpec>, previous: Field<PodSpec>, { report }: Context): void {
  const kept = new Set(admittedTolerations(next).map(tolerationKey));
  for (const lost of addedByAdmission(previous).filter((added) => !kept.has(tolerationKey(added)))) {
    const tolerations = next.at('tolerations').items();
    const cause = tolerations.find(({ value }) => coversTaint(value, lost));
    if (!cause) continue;
    report.forbidden(
      cause,
      `this toleration displaces the one for ${lost.key} that the server added, but a stored Pod must keep its tolerations`,
      `Also list those for ${listOf(
        DEFAULT_TOLERATIONS.map(({ key }) => `${key}`),
        'and',
      )}, with the operator "Exists" and the effect "NoExecute". Or give the Pod a new name.`,
    );
    return;
  }
}

function admittedTolerations(spec: Field<PodSpec>): Toleration[] {
  return [...(spec.value?.tolerations ?? []), ...addedByAdmission(spec)];
}

function addedByAdmission({ value }: Field<PodSpec>): Toleration[] {
  return DEFAULT_TOLERATIONS.filter((added) => !value?.tolerations?.some((own) => coversTaint(own, added)));
}

/** Admission looks at neither the operator nor the value. */
function coversTaint(own: Toleration | undefined, added: Toleration): boolean {
  const { key, effect } = own ?? {};
  return (!key || key === added.key) && (!effect || effect === added.effect);
}

function addedGates(next: Field<PodSpec>, previous: Field<PodSpec>): Pair[] {
  const known = new Set(previous.value?.schedulingGates?.map(({ name }) => name));
  const gates = next.at('schedulingGates').items();
  return gates.flatMap((gate) => (known.has(gate.value?.name) ? [] : { next: gate, previous: gate.with(undefined) }));
}

/** Labels may be added to the selector, and requirements to the end of each required term. */
function widenings(next: Field<PodSpec>, previous: Field<PodSpec>): Pair[] {
  const ofSelector = differences(next.at('nodeSelector'), previous.at('nodeSelector')).filter(
    (change) => change.previous.isSet,
  );
  const [terms, stored] = [next, previous].map((spec) =>
    spec.at('affinity').at('nodeAffinity').at('requiredDuringSchedulingIgnoredDuringExecution').at('nodeSelectorTerms'),
  );
  if (!terms || !stored?.value?.length) return ofSelector;
  if (terms.value?.length !== stored.value.length) return [...ofSelector, ...differences(terms, stored)];
  const before = stored.items();
  const ofTerms = terms.items().flatMap((term, index) =>
    (['matchExpressions', 'matchFields'] as const).flatMap((key) => {
      const old = before[index]?.at(key);
      // An empty term matches no node, so any requirement would widen it.
      const isEmpty = !before[index]?.value?.matchExpressions?.length && !before[index]?.value?.matchFields?.length;
      const kept = term.at(key).with(term.value?.[key]?.slice(0, isEmpty ? undefined : (old?.value?.length ?? 0)));
      return old && differs(kept, old) ? differences(term.at(key), old) : [];
    }),
  );
  return [...ofSelector, ...ofTerms];
}

function checkAnnotations(next: Field<ObjectMeta>, previous: Field<ObjectMeta>, context: Context): void {
  const changes = differences(next.at('annotations'), previous.at('annotations')).filter(
    ({ next: { key } }) => key === MIRROR_ANNOTATION || key.startsWith(APP_ARMOR_ANNOTATION_PREFIX),
  );
  reportChanges(changes, 'this annotation is fixed once the Pod exists', NEW_POD, context);
}
