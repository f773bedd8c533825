import type { Move } from '../../model/change.ts';
import { isSameObject } from './identity.ts';
import type { Entry, Inventory } from './inventory.ts';
import type { Matches } from './matches.ts';
import { nameOtherEnvironments } from './successors.ts';

/** Of the objects that no pairing accounts for: those that leave just one target, and join just one with an edit. */
export function movesOf(base: readonly Inventory[], head: readonly Inventory[], matches: Matches): Map<Entry, Move> {
  const [leaving, joining] = [loners(base, matches), loners(head, matches)];
  const moves = new Map<Entry, Move>();
  for (const [identity, to] of joining) {
    const from = leaving.get(identity);
    if (!from || !to || nameOtherEnvironments(from.target, to.target)) continue;
    if (!isSameObject(from.object.resource, to.object.resource))
      moves.set(to, { previous: from.object, next: to.object, from: from.target });
  }
  return moves;
}

/** By identity. Undefined where several have the same. */
function loners(inventories: readonly Inventory[], matches: Matches): Map<string, Entry | undefined> {
  const found = new Map<string, Entry | undefined>();
  for (const entry of inventories.flatMap((inventory) => matches.unpairedIn(inventory))) {
    found.set(entry.identity, found.has(entry.identity) ? undefined : entry);
  }
  return found;
}
