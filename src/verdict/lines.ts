import { type Finding, INTERNAL_ERROR, isFieldSite } from '../model/finding.ts';
import { isReported, type Project } from '../model/project.ts';
import { notDeployed } from '../rules/gate/changes.ts';
import { riskyRemoval } from '../rules/update/removal.ts';
import { strictestLevel } from './levels.ts';
import type { LineScope, PlacedFinding } from './scopes.ts';

/** These rules may name an undeployed target, but report no fault in it. */
const NEVER_LOWERED: ReadonlySet<string> = new Set([notDeployed.id, riskyRemoval.id, INTERNAL_ERROR]);

/** The project has no text for the base's policies, and may have none for a CRD that only gives its schema. */
export function withoutUnlocatableRelated(findings: readonly Finding[], project: Project): readonly Finding[] {
  const { definitions, policies, sources } = project;
  const textless = new Set([
    ...[...definitions.named, ...definitions.found].filter(({ origin }) => !sources.has(origin.file)),
    ...(policies?.trusted?.filter((resource) => !policies.resources.includes(resource)) ?? []),
  ]);
  if (textless.size === 0) return findings;
  return findings.map((finding) => ({
    ...finding,
    related: finding.related?.filter(({ at }) => !(isFieldSite(at) && textless.has(at.resource))),
  }));
}

export function markOlder(all: readonly PlacedFinding[], { older }: LineScope): PlacedFinding[] {
  return all.map((one) => (older.has(one.finding) ? { ...one, isOlder: true } : one));
}

export function markIgnored(all: readonly PlacedFinding[], { ignores }: LineScope): PlacedFinding[] {
  return all.map((one) => (ignores.silences(one.finding.rule, one.placement) ? { ...one, isIgnored: true } : one));
}

export function withChosenLevels(all: readonly PlacedFinding[], { levels }: LineScope): PlacedFinding[] {
  return all.flatMap((one) => {
    const severity = strictestLevel(levels, one.finding, one.placement.location.file);
    return severity === 'off' ? [] : { ...one, severity };
  });
}

export function lowerUndeployed(all: readonly PlacedFinding[], { project }: LineScope): PlacedFinding[] {
  const undeployed = new Set(project.targets.flatMap(({ name, isUndeployed }) => (isUndeployed ? name : [])));
  return all.map((one) => {
    const { finding, targets, severity } = one;
    const isUndeployed = targets.length > 0 && targets.every((name) => undeployed.has(name));
    if (!isUndeployed || NEVER_LOWERED.has(finding.rule)) return one;
    const help = `${finding.help} Nothing deploys this, so it does not block.`;
    return { ...one, finding: { ...finding, help }, severity: 'notice', isUndeployedError: severity === 'error' };
  });
}

export function withoutOtherShards(all: readonly PlacedFinding[], { project }: LineScope): PlacedFinding[] {
  return all.filter(({ targets }) => isReported(project.part, targets));
}

export function withoutIgnored(all: readonly PlacedFinding[], { ignores }: LineScope): PlacedFinding[] {
  const left = all.filter(({ isIgnored }) => !isIgnored);
  ignores.silenced += all.length - left.length;
  return left;
}

/** Findings are one fault if they say the same on the same spot, with or without the names that overlays give. */
export function mergeSameLine(all: readonly PlacedFinding[], { locator }: LineScope): PlacedFinding[] {
  const faults = new Map<string, [PlacedFinding, ...PlacedFinding[]]>();
  for (const one of all) {
    const { rule, at, message } = one.finding;
    const { file, line, column } = one.placement.location;
    const keys = [message, locator.baseMessage(at, message)].map((text) =>
      [rule, one.severity, file, line, column, text].join('\n'),
    );
    const known = keys.map((key) => faults.get(key)).find(Boolean);
    known?.push(one);
    const fault = known ?? [one];
    for (const key of keys) if (!faults.has(key)) faults.set(key, fault);
  }
  return [...new Set(faults.values())].map(([first, ...others]) => ({
    ...first,
    targets: [...new Set([first, ...others].flatMap(({ targets }) => targets))],
    isOlder: first.isOlder && others.every(({ isOlder }) => isOlder),
    // The edit must suit every object that comes from this line.
    fix: others.every(({ fix }) => fix?.replacement === first.fix?.replacement) ? first.fix : undefined,
  }));
}
