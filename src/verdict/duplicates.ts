import { withHooksReadBy } from '../kube/deploy-marks.ts';
import { likelihoodOf } from '../kube/deploy-methods.ts';
import { compareWaves, type Wave, waveOf } from '../kube/hooks.ts';
import type { Field } from '../model/field.ts';
import { type FieldSite, type Finding, isFieldSite } from '../model/finding.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import { duplicateObject, duplicatesIn, refusedDuplicate } from '../rules/refs/duplicates.ts';
import { severityOf } from './levels.ts';
import type { TargetScope } from './scopes.ts';

/** A second definition reaches the server as an update. Where that is refused, the warning about it says so. */
export function withRefusedDuplicates(findings: readonly Finding[], scope: TargetScope): readonly Finding[] {
  if (!findings.some(({ rule }) => rule === duplicateObject.id)) return findings;
  const { target } = scope.neighbours;
  // Argo CD sends only the last definition.
  if (likelihoodOf(target, (method) => !method.startsWith('argo-cd')).level === 'never') return findings;
  const waveOfCopy = ({ resource }: Field<unknown>): Wave => waveOf(withHooksReadBy(target.deployers, resource));
  const copiesOf = new Map<Resource, readonly Field<unknown>[]>();
  for (const copies of duplicatesIn(scope.neighbours)) {
    copies.sort((left, right) => compareWaves(waveOfCopy(left), waveOfCopy(right)));
    for (const { resource } of copies) copiesOf.set(resource, copies);
  }
  return findings.map((finding) => {
    const { rule, at } = finding;
    const copies = rule === duplicateObject.id && isFieldSite(at) && copiesOf.get(at.resource);
    return copies ? withRefusal(finding, copies, scope) : finding;
  });
}

function withRefusal(warning: Finding, copies: readonly Field<unknown>[], scope: TargetScope): Finding {
  for (const [index, previous] of copies.entries()) {
    // A second run applies the first definition after the last.
    const next = copies[(index + 1) % copies.length] ?? previous;
    const refusal = scope.checkUpdate({ previous, next }).find((one) => severityOf(one) === 'error');
    if (!refusal) continue;
    if (next === copies[0])
      return { ...warning, message: `${warning.message}; a second apply fails: ${refusal.message}` };
    return {
      ...warning,
      rule: refusedDuplicate.id,
      message: `${describeResource(next.resource.id)} is already defined, and this is refused as an update: ${refusal.message}`,
      at: nameSite(next),
      related: [{ at: nameSite(previous), message: 'also defined here' }],
    };
  }
  return warning;
}

function nameSite({ resource }: Field<unknown>): FieldSite {
  return { resource, path: ['metadata', 'name'], isKey: false };
}
