import type { Move, TargetChange } from '../../model/change.ts';
import { fileOf } from '../../model/finding.ts';
import { stringifyJson } from '../../model/json.ts';
import { append } from '../../model/maps.ts';
import { Neighbours } from '../../model/neighbours.ts';
import type { Project } from '../../model/project.ts';
import { isError } from '../../rules/index.ts';
import { isSameObject } from './identity.ts';
import { type Entry, type Inventory, inventoriesOf, type Tree } from './inventory.ts';
import { movesOf } from './moves.ts';
import { successions } from './successors.ts';
import { testValuesOf } from './test-values.ts';

export interface Pairing {
  readonly base: readonly Inventory[];
  readonly head: readonly Inventory[];
  /** The base's entry for each of the change's that has one. */
  readonly previous: ReadonlyMap<Entry, Entry>;
  /** One for each target of the change, and then one with no objects for each that is gone. */
  readonly changes: readonly TargetChange[];
}

/** Pairs objects by identity within a target, so that a moved file is no change. `hidden` files still exist. */
export function pairTrees(before: Tree, after: Tree, hidden: ReadonlySet<string>): Pairing {
  const [base, head] = [inventoriesOf(before), inventoriesOf(after)];
  const previous = new Map<Entry, Entry>();
  const paired = new Set<Entry>();
  // Paired between a chart's test values and others, which no cluster need go between.
  const restaged = new Set<Entry>();
  const heirs = new Map<Inventory, Inventory>();
  const join = (from: Inventory, to: Inventory): void => {
    if (!heirs.has(from)) heirs.set(from, to);
    const isRestaged = !testValuesOf(from.neighbours.target) !== !testValuesOf(to.neighbours.target);
    for (const keyOf of [sameText, sameFile, sameName]) {
      const spare = new Map<string | undefined, Entry[]>();
      const wanting = to.entries.filter((entry) => !paired.has(entry));
      for (const entry of wanting.length > 0 ? from.entries.filter((one) => !paired.has(one)).reverse() : []) {
        const key = keyOf(entry);
        if (key !== undefined) append(spare, key, entry);
      }
      for (const entry of wanting) {
        const match = spare.get(keyOf(entry))?.pop();
        if (!match) continue;
        previous.set(entry, match);
        if (isRestaged) restaged.add(entry);
        paired.add(entry).add(match);
      }
    }
  };
  const byName = new Map(head.map((to) => [to.name, to]));
  for (const from of base) {
    const to = byName.get(from.name);
    if (to) join(from, to);
  }
  for (const { from, to } of successions(base, head, (entry) => paired.has(entry))) join(from, to);

  const isUnread = unreadIn(after.project);
  const moves = movesOf(base, head, (entry) => paired.has(entry));
  const changes = new Map(head.map((to) => [to, changeOf(to, previous, moves, restaged)]));
  for (const from of base) {
    const heir = heirs.get(from);
    const removed = from.entries
      .filter((entry) => !paired.has(entry) && !hidden.has(entry.file) && !isUnread(heir?.name, entry.file))
      .map(({ object }) => object.resource);
    const change = heir && changes.get(heir);
    if (heir && change) changes.set(heir, { ...change, removed: [...change.removed, ...removed] });
    else if (removed.length > 0) {
      const neighbours = new Neighbours({ ...from.neighbours.target, files: [], resources: [] }, []);
      changes.set(from, { neighbours, added: [], changed: [], moved: [], removed });
    }
  }
  return { base, head, previous, changes: [...changes.values()] };
}

/** Tells duplicates apart, and is all that pairs objects with no name, which are created anew each time. */
function sameText({ identity, object }: Entry): string {
  return identity + stringifyJson(object.resource.written);
}

function sameFile(entry: Entry): string | undefined {
  return sameName(entry)?.concat(entry.file);
}

function sameName({ identity, object }: Entry): string | undefined {
  return object.resource.id.name ? identity : undefined;
}

function changeOf(
  { neighbours, entries }: Inventory,
  previous: ReadonlyMap<Entry, Entry>,
  moves: ReadonlyMap<Entry, Move>,
  restaged: ReadonlySet<Entry>,
): TargetChange {
  const added = entries.filter((entry) => !previous.has(entry)).map(({ object }) => object.resource);
  const changed = entries.flatMap((entry) => {
    const [before, next] = [previous.get(entry), entry.object];
    if (!before || isSameObject(before.object.resource, next.resource)) return [];
    return [{ previous: before.object, next, ...(restaged.has(entry) && { from: before.target }) }];
  });
  return { neighbours, added, changed, moved: entries.flatMap((entry) => moves.get(entry) ?? []), removed: [] };
}

/** What could not be read or rendered is missing from its target, though nobody removed it. */
function unreadIn({ findings }: Project): (target: string | undefined, file: string) => boolean {
  const failures = findings.filter(isError);
  const targets = new Set(failures.flatMap(({ target }) => target ?? []));
  const files = new Set(failures.map(({ at }) => fileOf(at)));
  return (target, file) => files.has(file) || (target !== undefined && targets.has(target));
}
