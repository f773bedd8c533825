import type { Move, TargetChange } from '../../model/change.ts';
import { Neighbours } from '../../model/neighbours.ts';
import type { Coverage } from './coverage.ts';
import { isSameObject } from './identity.ts';
import { type Entry, type Inventory, inventoriesOf, type Tree } from './inventory.ts';
import { Matches } from './matches.ts';
import { movesOf } from './moves.ts';
import { successions } from './successors.ts';

export interface Pairing {
  readonly base: readonly Inventory[];
  readonly head: readonly Inventory[];
  /** The base's entry for each of the change's that has one. */
  readonly previous: ReadonlyMap<Entry, Entry>;
  /** One for each target of the change, and then one with no objects for each that is gone. */
  readonly changes: readonly TargetChange[];
}

/** Pairs objects by identity within a target, so that a moved file is no change. */
export function pairTrees(before: Tree, after: Tree, coverage: Coverage): Pairing {
  const [base, head] = [inventoriesOf(before), inventoriesOf(after)];
  const matches = new Matches();
  const byName = new Map(head.map((to) => [to.name, to]));
  for (const from of base) {
    const to = byName.get(from.name);
    if (to) matches.join(from, to);
  }
  for (const { from, to } of successions(base, head, matches)) matches.join(from, to);

  const moves = movesOf(base, head, matches);
  const changes = new Map(head.map((to) => [to, changeOf(to, matches, moves, coverage)]));
  for (const from of base) {
    const heir = matches.heirs.get(from);
    const removed = matches
      .unpairedIn(from)
      .filter((entry) => ![from, heir ?? from].some(({ name }) => coverage.isLost(name, entry.file)))
      .map(({ object }) => object.resource);
    const change = heir && changes.get(heir);
    if (heir && change) changes.set(heir, { ...change, removed: [...change.removed, ...removed] });
    else if (removed.length > 0) {
      const neighbours = new Neighbours({ ...from.neighbours.target, files: [], resources: [] }, []);
      changes.set(from, { neighbours, added: [], changed: [], moved: [], removed });
    }
  }
  return { base, head, previous: matches.previous, changes: [...changes.values()] };
}

function changeOf(
  { neighbours, entries }: Inventory,
  { previous, restaged }: Matches,
  moves: ReadonlyMap<Entry, Move>,
  coverage: Coverage,
): TargetChange {
  const unpaired = entries.filter((entry) => !previous.has(entry) && !coverage.lacksBase(entry.target, entry.file));
  const added = unpaired.map(({ object }) => object.resource);
  const changed = entries.flatMap((entry) => {
    const [before, next] = [previous.get(entry), entry.object];
    if (!before || isSameObject(before.object.resource, next.resource)) return [];
    return [{ previous: before.object, next, ...(restaged.has(entry) && { from: before.target }) }];
  });
  return { neighbours, added, changed, moved: entries.flatMap((entry) => moves.get(entry) ?? []), removed: [] };
}
