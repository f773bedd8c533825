import type { Move } from '../../model/change.ts';
import { isSameObject } from './identity.ts';
import type { Installation, Lineage } from './installations.ts';
import type { Entry, Inventory } from './inventory.ts';
import type { Matches } from './matches.ts';

/** Of the objects that no pairing accounts for: those that leave just one target, and join just one with an edit. */
export function movesOf(
  base: readonly Inventory[],
  head: readonly Inventory[],
  matches: Matches,
  lineage: Lineage,
): Map<Entry, Move> {
  const [leaving, joining] = [loners(base, matches), loners(head, matches)];
  const moves = new Map<Entry, Move>();
  for (const [identity, to] of joining) {
    const from = leaving.get(identity);
    if (!from || !to || lineage.areApart(from.installation, to.installation)) continue;
    const [previous, next] = [from.entry.object, to.entry.object];
    if (!isSameObject(previous.resource, next.resource))
      moves.set(to.entry, { previous, next, from: from.entry.target });
  }
  return moves;
}

/** By identity. Undefined where several have the same. */
function loners(
  inventories: readonly Inventory[],
  matches: Matches,
): Map<string, { entry: Entry; installation: Installation } | undefined> {
  const found: ReturnType<typeof loners> = new Map();
  for (const inventory of inventories) {
    for (const entry of matches.unpairedIn(inventory))
      found.set(
        entry.identity,
        found.has(entry.identity) ? undefined : { entry, installation: inventory.installation },
      );
  }
  return found;
}
