import type { Diff, DiffEntry } from '../../model/diff.ts';
import type { ChangedTarget } from '../../model/outcome.ts';

/** What the change does to each object. */
export function diffOf(targets: readonly ChangedTarget[]): Diff {
  const entries = targets.flatMap((target) =>
    (['changed', 'added', 'removed'] as const).flatMap((action) =>
      target[action].map((object): DiffEntry => ({ action, places: [{ object, target: target.name }], fields: [] })),
    ),
  );
  const total = (wanted: string): number => entries.filter(({ action }) => action === wanted).length;
  const totals = { added: total('added'), changed: total('changed'), removed: total('removed'), moved: 0 };
  return { effects: [], entries, totals, folded: {}, notCompared: [] };
}
