import { groupBy } from '../model/collections.ts';
import type { ChangedTarget, Diagnostic, Outcome } from '../model/outcome.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import type { Pairing } from './pair.ts';

/** The targets whose objects the change alters. One that only has another name is not among them. */
export function changedTargets({ base, head, previous, changes }: Pairing): ChangedTarget[] {
  const baseNames = new Set(base.map(({ name }) => name));
  const byName = groupBy(head, ({ name }) => name);
  // Objects that leave a target which remains may no longer be deployed with it.
  const isSplitOff = (name: string): boolean =>
    !baseNames.has(name) &&
    (byName.get(name) ?? []).some(({ entries }) =>
      entries.some((entry) => byName.has(previous.get(entry)?.target ?? '')),
    );
  const altered = changes.filter(
    ({ neighbours, added, changed, removed }) =>
      added.length + changed.length + removed.length > 0 || isSplitOff(neighbours.target.name),
  );
  return [...groupBy(altered, ({ neighbours }) => neighbours.target.name)]
    .map(([name, all]): ChangedTarget => {
      const entries = byName.get(name)?.flatMap((inventory) => inventory.entries);
      const origins = new Set(entries?.flatMap((entry) => previous.get(entry)?.target ?? []));
      const presence = baseNames.has(name) || origins.size > 0 ? 'changed' : 'added';
      return {
        name,
        status: entries ? presence : 'removed',
        formerly: [...origins].filter((origin) => origin !== name).sort(compareText),
        added: namesOf(all.flatMap(({ added }) => added)),
        changed: namesOf(all.flatMap(({ changed }) => changed.map(({ next }) => next.resource))),
        removed: namesOf(all.flatMap(({ removed }) => removed)),
      };
    })
    .sort((left, right) => compareText(left.name, right.name));
}

function namesOf(resources: readonly Resource[]): string[] {
  return [...new Set(resources)].map(({ id }) => describeResource(id)).sort(compareText);
}

/** A finding in a file that many targets share names those first that the change alters. */
export function withChangedTargetsFirst(
  diagnostics: readonly Diagnostic[],
  change: Outcome['change'],
): readonly Diagnostic[] {
  if (change?.commit === undefined) return diagnostics;
  const changed = new Set(change.targets.map(({ name }) => name));
  const changedFirst = (left: string, right: string): number => Number(changed.has(right)) - Number(changed.has(left));
  return diagnostics.map((one) => ({ ...one, targets: one.targets.toSorted(changedFirst) }));
}
