import type { Move, TargetChange } from '../model/change.ts';
import { groupBy } from '../model/collections.ts';
import { Neighbours } from '../model/neighbours.ts';
import type { ChangedTarget } from '../model/outcome.ts';
import { describeResource, type Resource } from '../model/resource.ts';
import { compareText } from '../model/wording.ts';
import type { Coverage } from './coverage.ts';
import { isSameObject } from './identity.ts';
import type { Installation, TargetPairing } from './installations.ts';
import { type AdmittedProject, type Inventory, type InventoryEntry, inventoriesOf, Matches } from './matches.ts';
import { successions } from './successors.ts';

/** The objects that an installation of the base loses. */
export interface Removal {
  readonly from: Inventory;
  /** What it has become. Absent where it is gone. */
  readonly heir: Inventory | undefined;
  readonly entries: readonly InventoryEntry[];
}

export interface Pairing {
  readonly base: readonly Inventory[];
  readonly head: readonly Inventory[];
  /** The base's entry for each of the change's that has one. */
  readonly previous: ReadonlyMap<InventoryEntry, InventoryEntry>;
  readonly removals: readonly Removal[];
  /** One for each installation of the change, and then one with no objects for each that is gone. */
  readonly changes: readonly TargetChange[];
}

/** Pairs objects by identity within a target, so that a moved file is no change. */
export function pairTrees(before: AdmittedProject, after: AdmittedProject, coverage: Coverage): Pairing {
  const { targetPairing } = coverage;
  const [base, head] = [inventoriesOf(before, targetPairing.base), inventoriesOf(after, targetPairing.head)];
  const matches = new Matches();
  const earlier = new Map<Installation | undefined, Inventory>(base.map((from) => [from.installation, from]));
  for (const to of head) {
    const from = earlier.get(targetPairing.previous.get(to.installation));
    if (from) matches.join(from, to);
  }
  for (const { from, to } of successions(base, head, matches, targetPairing)) matches.join(from, to);

  const moves = movesOf(base, head, matches, targetPairing);
  const changes = new Map(head.map((to) => [to, changeOf(to, matches, moves, coverage)]));
  const removals: Removal[] = [];
  for (const from of base) {
    const heir = matches.heirs.get(from);
    const entries = matches.unpairedIn(from).filter((entry) => !coverage.isLost(from.name, entry.file));
    if (entries.length === 0) continue;
    removals.push({ from, heir, entries });
    const removed = entries.map(({ object }) => object.resource);
    const change = heir && changes.get(heir);
    if (heir && change) changes.set(heir, { ...change, removed: [...change.removed, ...removed] });
    else {
      const neighbours = new Neighbours({ ...from.neighbours.target, files: [], resources: [] }, []);
      changes.set(from, { neighbours, added: [], changed: [], moved: [], removed });
    }
  }
  return { base, head, previous: matches.previous, changes: [...changes.values()], removals };
}

function changeOf(
  { neighbours, entries, installation }: Inventory,
  { previous, restaged }: Matches,
  moves: ReadonlyMap<InventoryEntry, Move>,
  coverage: Coverage,
): TargetChange {
  if (coverage.standsIn(installation)) return { neighbours, added: [], changed: [], moved: [], removed: [] };
  const unpaired = entries.filter((entry) => !previous.has(entry) && !coverage.lacksBase(entry.target, entry.file));
  const added = unpaired.map(({ object }) => object.resource);
  const changed = entries.flatMap((entry) => {
    const [before, next] = [previous.get(entry), entry.object];
    if (!before || isSameObject(before.object.resource, next.resource)) return [];
    return [{ previous: before.object, next, ...(restaged.has(entry) && { from: before.target }) }];
  });
  return { neighbours, added, changed, moved: entries.flatMap((entry) => moves.get(entry) ?? []), removed: [] };
}

/** Finds the unpaired objects that leave just one target, and join just one other with an edit. */
function movesOf(
  base: readonly Inventory[],
  head: readonly Inventory[],
  matches: Matches,
  targetPairing: TargetPairing,
): Map<InventoryEntry, Move> {
  const [leaving, joining] = [unpairedByIdentity(base, matches), unpairedByIdentity(head, matches)];
  const moves = new Map<InventoryEntry, Move>();
  for (const [identity, to] of joining) {
    const from = leaving.get(identity);
    if (!from || !to || targetPairing.areApart(from.installation, to.installation)) continue;
    const [previous, next] = [from.entry.object, to.entry.object];
    if (!isSameObject(previous.resource, next.resource))
      moves.set(to.entry, { previous, next, from: from.entry.target });
  }
  return moves;
}

/** By identity. Undefined where several have the same. */
function unpairedByIdentity(
  inventories: readonly Inventory[],
  matches: Matches,
): Map<string, { entry: InventoryEntry; installation: Installation } | undefined> {
  const found: ReturnType<typeof unpairedByIdentity> = new Map();
  for (const inventory of inventories) {
    for (const entry of matches.unpairedIn(inventory))
      found.set(
        entry.identity,
        found.has(entry.identity) ? undefined : { entry, installation: inventory.installation },
      );
  }
  return found;
}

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
