import type { Namespace, PodTemplateSpec } from '../../kube/generated/core-v1.ts';
import { levelLabel, type PodSecurityMode, parsePolicyVersion, versionLabel } from '../../kube/pod-security-labels.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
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

export interface HeldPod {
  readonly pod: Field<PodTemplateSpec>;
  /** The gravest first. */
  readonly standards: readonly Standard[];
}

const MODES: readonly (readonly [PodSecurityMode, Severity, string])[] = [
  ['enforce', 'error', 'enforces'],
  ['warn', 'warning', 'warns by'],
  ['audit', 'warning', 'audits by'],
];

const known = new WeakMap<Neighbours, Map<number, readonly HeldPod[]>>();

/** The target's Pods and Pod templates that are held to a level. Every control asks, so it is worked out once. */
export function heldPods(neighbours: Neighbours, context: TargetContext): readonly HeldPod[] {
  const byRelease = remembered(known, neighbours, () => new Map<number, readonly HeldPod[]>());
  return remembered(byRelease, context.minor, () => findHeldPods(neighbours, context));
}

function findHeldPods(neighbours: Neighbours, { minor, podSecurity }: TargetContext): HeldPod[] {
  const namespaces = neighbours.select(kind('v1/Namespace'));
  const byName = new Map(namespaces.map((namespace) => [namespace.resource.id.name, standardsOf(namespace, minor)]));
  if (!podSecurity && [...byName.values()].every((standards) => standards.length === 0)) return [];
  const ofOption: Standard[] = podSecurity
    ? [{ level: podSecurity, version: minor, severity: 'error', origin: 'the pod-security option asks for' }]
    : [];
  const likely = likelyStandards(byName);
  return neighbours.select(podTemplates()).flatMap((pod) => {
    const namespace = pod.resource.id.namespace || neighbours.target.namespace;
    const ofLabels = namespace ? (byName.get(namespace) ?? []) : likely;
    const standards = [...ofLabels.filter(isEnforced), ...ofOption, ...ofLabels.filter((one) => !isEnforced(one))];
    return standards.length > 0 ? [{ pod, standards }] : [];
  });
}

/** A label that the server would refuse asks for nothing: it has a finding of its own. */
function standardsOf(namespace: Field<Namespace>, minor: number): Standard[] {
  const labels = namespace.at('metadata').at('labels');
  return MODES.flatMap(([mode, severity, verb]) => {
    const label = labels.at(levelLabel(mode));
    const level = POD_SECURITY_CHOICES.find((choice) => choice === label.value);
    const pinned = parsePolicyVersion(labels.at(versionLabel(mode)).value ?? 'latest');
    if (!level || pinned === undefined) return [];
    // A server knows no definition that is newer than itself.
    return [{ level, version: Math.min(pinned, minor), severity, origin: `its namespace ${verb}`, label }];
  });
}

/** An object with no namespace is probably meant for the target's only one, but may be applied anywhere. */
function likelyStandards(byName: ReadonlyMap<string, readonly Standard[]>): Standard[] {
  if (byName.size !== 1) return [];
  return [...byName].flatMap(([name, standards]) =>
    standards.map((standard) => ({
      ...standard,
      severity: 'warning',
      origin: `${standard.origin}, if that is ${quote(name)}`,
    })),
  );
}

function isEnforced({ severity }: Standard): boolean {
  return severity === 'error';
}
