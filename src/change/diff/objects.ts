import type { Pair } from '../../model/change.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { DiffAction, NotCompared } from '../../model/diff.ts';
import { fileOf, isFieldSite } from '../../model/finding.ts';
import { unresolvedIn } from '../../model/placeholder.ts';
import { isReported, type Project } from '../../model/project.ts';
import { describeResource, hasRandomName } from '../../model/resource.ts';
import { count } from '../../model/wording.ts';
import { isError } from '../../rules/index.ts';
import type { Coverage } from '../coverage.ts';
import { storageKey } from '../identity.ts';
import type { Installation } from '../installations.ts';
import type { Inventory, InventoryEntry } from '../matches.ts';
import type { Pairing } from '../pair.ts';
import { type Deletion, removalDoubtTest } from '../removals.ts';
import { uncheckedIn } from '../unchecked-change.ts';
import { differsBesideRandomLines, withoutNameHash } from './noise.ts';

/** Both trees, paired. */
export interface Sides {
  readonly base: Project;
  readonly head: Project;
  readonly pairing: Pairing;
  readonly coverage: Coverage;
  readonly deletions: readonly Deletion[];
  /** The values of the files that the commit holds encrypted, and that were decrypted in place. */
  readonly decrypted: readonly string[];
  readonly minor: number;
}

/** An object that may differ, in one installation. It has at least one of its two sides. */
export interface ObjectChange {
  readonly action: DiffAction;
  readonly before?: InventoryEntry;
  readonly after?: InventoryEntry;
  /** The newer side that it has. */
  readonly entry: InventoryEntry;
}

interface ChangedObjects {
  readonly changes: ObjectChange[];
  readonly notCompared: NotCompared[];
}

/** The objects that the change adds, edits, removes or moves, and what cannot be told. */
export function changedObjectsIn(sides: Sides): ChangedObjects {
  const { base, head, pairing, coverage } = sides;
  const [added, paired]: [InventoryEntry[], ObjectChange[]] = [[], []];
  for (const [index, inventory] of pairing.head.entries()) {
    if (coverage.standsIn(inventory.installation)) continue;
    const change = pairing.changes[index];
    const fresh = new Set(change?.added);
    const edited = new Set(change?.changed.map(({ next }: Pair) => next));
    for (const after of inventory.entries) {
      const before = pairing.previous.get(after);
      if (fresh.has(after.object.resource)) added.push(after);
      else if (
        before &&
        (edited.has(after.object) || differsBesideRandomLines(before.object.resource, after.object.resource))
      )
        paired.push({ action: 'changed', before, after, entry: after });
      else if (before && hasMoved(before, after, pairing))
        paired.push({ action: 'moved', before, after, entry: after });
    }
  }
  const isInDoubt = pairing.removals.length > 0 ? removalDoubtTest(base, head) : undefined;
  const unread = new Set(
    pairing.removals.flatMap((removal) =>
      removal.entries.filter(({ object: { resource } }) => !hasRandomName(resource) && isInDoubt?.(resource, removal)),
    ),
  );
  const rest = pairLeftovers(new Set(pairing.removals.flatMap(({ entries }) => entries)), new Set(added), coverage);
  const mayBeOld = unreadBaseTest(sides);
  const isDecrypted = ({ before, after }: ObjectChange): boolean =>
    sides.decrypted.length > 0 && isEncrypted(before) && after !== undefined && !isEncrypted(after);
  const doubtAbout = (change: ObjectChange): string | undefined => {
    if (change.action === 'removed' && unread.has(change.entry)) return UNREAD_IN_CHANGE;
    if (change.action === 'added' && mayBeOld(change.entry)) return 'could not be read or rendered in the base';
    return isDecrypted(change) ? 'encrypted in the base, and decrypted here' : undefined;
  };

  const isOwn = (entry: InventoryEntry): boolean => isReported(head.part, [entry.target]);
  const doubts = groupBy(
    [...paired, ...rest].filter(({ entry }) => isOwn(entry)),
    doubtAbout,
  );
  const doubtful = [
    ...lostEntriesIn(sides)
      .filter(isOwn)
      .map((entry) => ({ entry, doubt: UNREAD_IN_CHANGE })),
    ...[...doubts].flatMap(([doubt, all]) => (doubt ? all.map(({ entry }) => ({ entry, doubt })) : [])),
  ];
  const gaps = uncheckedIn(coverage, pairing.changes, new Set(), []).unchecked;
  return {
    changes: doubts.get(undefined) ?? [],
    notCompared: [...gaps.map(({ subject, reason }) => ({ subject, reason })), ...describeDoubts(doubtful)],
  };
}

const UNREAD_IN_CHANGE = 'could not be read or rendered in the change';

function describeDoubts(doubtful: readonly { entry: InventoryEntry; doubt: string }[]): NotCompared[] {
  return [...groupBy(doubtful, ({ entry, doubt }) => `${entry.target}\n${doubt}`).values()].map((same) => {
    const [{ entry, doubt }] = same;
    const objects = new Set(same.map((one) => one.entry.object.resource));
    const { id } = entry.object.resource;
    const what =
      objects.size > 1 ? count(objects.size, 'object') : describeResource({ ...id, name: withoutNameHash(id.name) });
    return { subject: `${what} of ${entry.target}`, reason: doubt };
  });
}

/** A target that only has another name, and keeps its deployer, moves nothing. */
function hasMoved(before: InventoryEntry, after: InventoryEntry, { installations }: Pairing): boolean {
  return before.target !== after.target && installations.get(after.installation) !== before.installation;
}

function isEncrypted(entry: InventoryEntry | undefined): boolean {
  return entry !== undefined && unresolvedIn(entry.object.resource).ciphertext;
}

/** Pairs what only seems to go and come: it has joined another target, or its name is made anew with each edit. */
function pairLeftovers(removed: Set<InventoryEntry>, added: Set<InventoryEntry>, coverage: Coverage): ObjectChange[] {
  const pairs: ObjectChange[] = [];
  const stored = ({ identity, isUninstalled, object }: InventoryEntry): string | undefined =>
    isUninstalled || !object.resource.id.name ? undefined : identity;
  const inCluster = (entry: InventoryEntry): string | undefined =>
    stored(entry)?.concat(entry.installation.deployment?.cluster ?? '');
  for (const keyOf of [lastingNameOf, inCluster, stored]) {
    const leaving = groupBy(removed, keyOf);
    for (const [key, [after, rival]] of leaving.size > 0 ? groupBy(added, keyOf) : []) {
      const [before, other] = (key !== undefined && leaving.get(key)) || [];
      if (!before || other || rival || coverage.targetPairing.areApart(before.installation, after.installation))
        continue;
      pairs.push({ action: 'changed', before, after, entry: after });
      removed.delete(before);
      added.delete(after);
    }
  }
  return [
    ...pairs,
    ...[...removed].map((entry): ObjectChange => ({ action: 'removed', before: entry, entry })),
    ...[...added].map((entry): ObjectChange => ({ action: 'added', after: entry, entry })),
  ];
}

/** What stays of a name that ends in a generator's hash, or that a chart makes up. */
function lastingNameOf({ object: { resource }, target, installation, file }: InventoryEntry): string | undefined {
  const { kind, namespace, name } = resource.id;
  const stem = hasRandomName(resource) ? file.split('/').at(-1) : withoutNameHash(name);
  if (stem === name || installation.target.type === 'plain') return undefined;
  return [installation.deployment?.cluster, target, kind, namespace, stem].join('\n');
}

/** The base's objects that the change lacks only because part of it could not be read. */
function lostEntriesIn({ pairing, coverage }: Sides): InventoryEntry[] {
  const lost = pairing.base.flatMap(({ name, entries }) => entries.filter(({ file }) => coverage.isLost(name, file)));
  if (lost.length === 0) return [];
  const paired = new Set(pairing.previous.values());
  return lost.filter((entry) => !paired.has(entry));
}

/** Whether an object may only seem to be new, since the base could not read its file or what leads to it. */
function unreadBaseTest({ base, pairing, coverage }: Sides): (entry: InventoryEntry) => boolean {
  const files = new Set(base.findings.flatMap((one) => (isError(one) && !isFieldSite(one.at) ? fileOf(one.at) : [])));
  const unfollowed = new Set(base.gaps.flatMap(({ resources: [by] = [] }) => (by ? storageKey(by.id) : [])));
  if (files.size + base.gaps.length === 0) return () => false;
  const byName = groupBy(pairing.head, ({ name }: Inventory) => name);
  const answers = new Map<Installation, boolean>();
  const isUnread = (installation: Installation): boolean =>
    remembered(answers, installation, () => {
      const { deployment } = installation;
      if (!deployment || pairing.installations.get(installation)?.deployment) return false;
      // Targets may deploy one another.
      answers.set(installation, false);
      const parents = byName.get(deployment.parent ?? '') ?? [];
      return (
        unfollowed.has(storageKey(deployment.by.id)) ||
        files.has(deployment.file) ||
        (deployment.parent !== undefined && coverage.lacksBase(deployment.parent)) ||
        parents.some((parent) => isUnread(parent.installation))
      );
    });
  return ({ file, installation }) => files.has(file) || isUnread(installation);
}
