import { compareWaves, waveOf } from '../kube/hooks.ts';
import type { Pair } from '../model/change.ts';
import type { Field } from '../model/field.ts';
import { type FieldSite, type Finding, isFieldSite } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import { isError } from '../rules/index.ts';
import { duplicateObject, duplicatesIn, refusedDuplicate } from '../rules/refs/duplicates.ts';
import type { Catalog } from '../schema/custom/catalog.ts';
import { withExemptions } from './exemptions.ts';
import { checkUpdate } from './update.ts';

/** A second definition reaches the server as an update. Where that is refused, the warning about it says so. */
export function withRefusedDuplicates(
  findings: Finding[],
  neighbours: Neighbours,
  minor: number,
  catalog: Catalog,
): Finding[] {
  if (!findings.some(({ rule }) => rule === duplicateObject.id)) return findings;
  const { target } = neighbours;
  const lookUp = catalog.within(target);
  const refusalOf = (pair: Pair): Finding | undefined =>
    withExemptions(pair, target, minor, (one) => checkUpdate(one, minor, lookUp(one.next.resource.id))).find(isError);
  const copiesOf = new Map<Resource, readonly Field<unknown>[]>();
  for (const copies of duplicatesIn(neighbours)) {
    copies.sort((left, right) => compareWaves(waveOf(left.resource), waveOf(right.resource)));
    for (const { resource } of copies) copiesOf.set(resource, copies);
  }
  return findings.map((finding) => {
    const { rule, at } = finding;
    const copies = rule === duplicateObject.id && isFieldSite(at) && copiesOf.get(at.resource);
    return copies ? judged(finding, copies, refusalOf) : finding;
  });
}

function judged(
  warning: Finding,
  copies: readonly Field<unknown>[],
  refusalOf: (pair: Pair) => Finding | undefined,
): Finding {
  for (const [index, previous] of copies.entries()) {
    // A second run applies the first definition after the last.
    const next = copies[(index + 1) % copies.length] ?? previous;
    const refusal = refusalOf({ previous, next });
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
