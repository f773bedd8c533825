import { groupBy } from '../model/collections.ts';
import { isFieldSite } from '../model/finding.ts';
import { startsWith } from '../model/path.ts';
import { missingSource } from '../rules/flux/missing-references.ts';
import { noLongerChecked } from '../rules/gate/changes.ts';
import type { PlacedFinding } from './scopes.ts';

const NOT_FOLLOWED = 'render/not-followed';

/** A source that is missing cannot be followed either. The error that the base could be checked is told, or else the cause. */
export function oncePerMissingSource(all: readonly PlacedFinding[]): readonly PlacedFinding[] {
  const resourceOf = ({ finding: { at } }: PlacedFinding): unknown => isFieldSite(at) && at.resource;
  const causes = groupBy(
    all.filter(({ finding }) => finding.rule === missingSource.id),
    resourceOf,
  );
  if (causes.size === 0) return all;
  const dropped = new Set<PlacedFinding>();
  for (const one of all) {
    const { rule, about = rule, at } = one.finding;
    const isLoss = rule === noLongerChecked.id;
    if (!isFieldSite(at) || !(isLoss || about === NOT_FOLLOWED)) continue;
    for (const cause of causes.get(at.resource) ?? []) {
      if (!isFieldSite(cause.finding.at) || !startsWith(cause.finding.at.path, at.path)) continue;
      if (isLoss) dropped.add(cause);
      else if (one.isOlder || !cause.isOlder) dropped.add(one);
    }
  }
  return all.filter((one) => !dropped.has(one));
}
