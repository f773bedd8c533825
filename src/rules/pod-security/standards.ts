import type { ClusterObjects, Placed } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import { managedNamespaceLabelsOf } from '../../kube/deploy-methods.ts';
import type { PodTemplateSpec } from '../../kube/generated/core-v1.ts';
import { levelLabel, type PodSecurityMode, parsePolicyVersion, versionLabel } from '../../kube/pod-security-labels.ts';
import { groupBy, highestScoring, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { memberOf } from '../../model/field-search.ts';
import type { Severity } from '../../model/finding.ts';
import type { Neighbours, TargetContext } from '../../model/neighbours.ts';
import { POD_SECURITY_CHOICES, type PodSecurityLevel } from '../../model/neighbours.ts';
import { quote } from '../../model/wording.ts';
import { kind, podTemplates } from '../selectors.ts';

/** One level, in one version, that a Pod is held to. */
export interface Standard {
  readonly level: PodSecurityLevel;
  /** The minor number of the release whose definition counts. */
  readonly version: number;
  readonly severity: Severity;
  /** Who asks for it, to follow "the level that". */
  readonly origin: string;
  readonly label?: Field<string>;
}

export interface HeldPod extends Placed<PodTemplateSpec> {
  /** The gravest first. */
  readonly standards: readonly Standard[];
}

const MODES: readonly (readonly [PodSecurityMode, Severity, string])[] = [
  ['enforce', 'error', 'enforces'],
  ['warn', 'warning', 'warns by'],
  ['audit', 'warning', 'audits by'],
];

/** The labels that one target gives a Namespace. */
interface Labelling {
  readonly name: string;
  readonly holder: Neighbours;
  readonly standards: readonly Standard[];
  /** It has an `enforce` label, even one that forbids nothing. */
  readonly choosesLevel: boolean;
  readonly isShared: boolean;
}

/** These make their Pods once. */
const RUN_ONCE: ReadonlySet<string> = new Set(['Pod', 'Job']);

const known = new WeakMap<ClusterObjects, Map<number, readonly HeldPod[]>>();

/** The cluster's Pods and Pod templates that are held to a level. Every control asks, so it is worked out once. */
export function heldPods(cluster: ClusterObjects, within: (holder: Neighbours) => TargetContext): readonly HeldPod[] {
  const [member] = cluster.members;
  if (!member) return [];
  const context = within(member);
  const byRelease = remembered(known, cluster, () => new Map<number, readonly HeldPod[]>());
  return remembered(byRelease, context.minor, () => findHeldPods(cluster, context));
}

function findHeldPods(cluster: ClusterObjects, { minor, podSecurity }: TargetContext): HeldPod[] {
  const labellings = labellingsIn(cluster, minor);
  if (!podSecurity && labellings.every(({ standards }) => standards.length === 0)) return [];
  const ofOption: Standard[] = podSecurity
    ? [{ level: podSecurity, version: minor, severity: 'error', origin: 'the pod-security option asks for' }]
    : [];
  // Of two definitions in one target, the later counts.
  const ofHolders = new Map(
    [...groupBy(labellings, ({ holder }) => holder)].map(([holder, all]) => [
      holder,
      new Map(all.map((one) => [one.name, one])),
    ]),
  );
  const shared = [...ofHolders.values()].flatMap((own) => [...own.values()]).filter(({ isShared }) => isShared);
  const agreements = new Map([...groupBy(shared, ({ name }) => name)].map(([name, all]) => [name, agreementOf(all)]));
  const presence = Presence.in(cluster);

  const standardsFor = ({ field: { resource }, holder, namespace }: Placed): readonly Standard[] => {
    const own = ofHolders.get(holder);
    if (!namespace) return likelyStandards([...(own?.size === 1 ? own.values() : [])]);
    const mine = own?.get(namespace);
    const agreement = presence.isBystander(holder, resource) ? undefined : agreements.get(namespace);
    if (!agreement) return mine?.standards ?? [];
    const { strictest, isUnanimous, isContradicted } = agreement;
    // A target applies its own labels right before its workloads, whatever another leaves out.
    if (mine?.standards.some(isEnforced) && !isContradicted) return mine.standards;
    if (!isUnanimous) return doubted(strictest.standards, "unless another target's labels replace these");
    const isEarlier = RUN_ONCE.has(resource.id.kind) && cluster.isAppliedBefore(holder, strictest.holder);
    return isEarlier ? doubted(strictest.standards, 'once its labels are applied') : (mine ?? strictest).standards;
  };
  return cluster.select(podTemplates()).flatMap((pod) => {
    const ofLabels = standardsFor(pod);
    const standards = [...ofLabels.filter(isEnforced), ...ofOption, ...ofLabels.filter((one) => !isEnforced(one))];
    return standards.length > 0 ? [{ ...pod, standards }] : [];
  });
}

function labellingsIn(cluster: ClusterObjects, minor: number): Labelling[] {
  const labelling = (name: string, holder: Neighbours, labels: Field<unknown>, isShared: boolean): Labelling => ({
    name,
    holder,
    standards: standardsOf(labels, minor),
    choosesLevel: memberOf(labels, levelLabel('enforce')).isSet,
    isShared,
  });
  // Argo CD labels the namespace that it creates, and a manifest of that Namespace then overwrites the labels.
  const managed = cluster.members.flatMap((holder) =>
    cluster.deploymentsOf(holder).flatMap(({ by }) => {
      const { namespace } = holder.target;
      const labels = managedNamespaceLabelsOf(by);
      return labels && namespace ? labelling(namespace, holder, labels, true) : [];
    }),
  );
  const written = cluster.select(kind('v1/Namespace')).map((placed) => {
    const { field, holder } = placed;
    return labelling(
      field.resource.id.name,
      holder,
      field.at('metadata').at('labels'),
      Presence.in(cluster).isShared(placed),
    );
  });
  return [...managed, ...written];
}

/** How the targets that label one Namespace agree on what it enforces. */
function agreementOf(all: readonly [Labelling, ...Labelling[]]): {
  strictest: Labelling;
  isUnanimous: boolean;
  isContradicted: boolean;
} {
  const enforcedBy = ({ standards }: Labelling): string =>
    standards.flatMap((one) => (isEnforced(one) ? `${one.level} ${one.version}` : [])).join();
  const strictnessOf = ({ standards }: Labelling): number =>
    standards.reduce((sum, one) => sum + (POD_SECURITY_CHOICES.indexOf(one.level) + 1) * (isEnforced(one) ? 10 : 1), 0);
  return {
    strictest: highestScoring(all, strictnessOf) ?? all[0],
    isUnanimous: new Set(all.map(enforcedBy)).size === 1,
    isContradicted: new Set(all.filter(({ choosesLevel }) => choosesLevel).map(enforcedBy)).size > 1,
  };
}

/** A label that the server would refuse asks for nothing: it has a finding of its own. */
function standardsOf(labels: Field<unknown>, minor: number): Standard[] {
  return MODES.flatMap(([mode, severity, verb]) => {
    const label = memberOf(labels, levelLabel(mode));
    const level = POD_SECURITY_CHOICES.find((choice) => choice === label.value);
    const pinned = parsePolicyVersion(String(memberOf(labels, versionLabel(mode)).value ?? 'latest'));
    if (!level || pinned === undefined) return [];
    // A server knows no definition that is newer than itself.
    const version = Math.min(pinned, minor);
    return [{ level, version, severity, origin: `its namespace ${verb}`, label: label.with(level) }];
  });
}

/** An object with no namespace is probably meant for the target's only one, but may be applied anywhere. */
function likelyStandards(only: readonly Labelling[]): Standard[] {
  return only.flatMap(({ name, standards }) => doubted(standards, `if that is ${quote(name)}`));
}

function doubted(standards: readonly Standard[], condition: string): Standard[] {
  return standards.map((standard) => ({
    ...standard,
    severity: 'warning',
    origin: `${standard.origin}, ${condition}`,
  }));
}

function isEnforced({ severity }: Standard): boolean {
  return severity === 'error';
}
