import { append } from '../model/collections.ts';
import { isSameObject } from './identity.ts';
import { haveSameDeployer, type TargetPairing, wordsOf } from './installations.ts';
import { areAlternatives, type Inventory, type InventoryEntry, type Matches, sameText } from './matches.ts';

/** A target of the base, and one of the change that may have taken over its objects. */
export interface Succession {
  readonly from: Inventory;
  readonly to: Inventory;
}

interface Candidate extends Succession {
  /** Of the objects that both have: those in the same plain file, those that are equal, and all. */
  inPlace: number;
  equal: number;
  shared: number;
  /** How many words their names share. */
  readonly likeness: number;
}

/** A trait that more targets share cannot tell which one went where, and would make the search quadratic. */
const MOST_PAIRS_FOR_TRAIT = 256;

/** Finds the targets that were renamed, split or merged, from the objects that are still unpaired. */
export function successions(
  base: readonly Inventory[],
  head: readonly Inventory[],
  matches: Matches,
  targetPairing: TargetPairing,
): Succession[] {
  const partners = new Map<Inventory, Inventory[]>();
  for (const [from, to] of matches.successors) partners.set(from, [to]).set(to, [from]);
  const survivors = new Set(partners.keys());
  const isFree = (one: Inventory, other: Inventory): boolean =>
    !partners.get(one)?.some((partner) => areAlternatives(partner, other));
  // An object that goes from one lasting target to another may as well have gone to another cluster.
  const isPlausible = ({ from, to, inPlace }: Candidate): boolean =>
    inPlace > 0
      ? !targetPairing.areInOtherClusters(from.installation, to.installation)
      : (!(survivors.has(from) && survivors.has(to)) || haveSameDeployer(from.installation, to.installation)) &&
        !targetPairing.areApart(from.installation, to.installation);
  const ranked = candidatesOf(base, head, matches)
    .filter(isPlausible)
    .sort((left, right) => compareRanks(right, left));
  const byTarget = new Map<Inventory, Candidate[]>();
  for (const candidate of ranked) for (const end of [candidate.from, candidate.to]) append(byTarget, end, candidate);
  const isOpen = ({ from, to }: Succession): boolean => isFree(from, to) && isFree(to, from);
  const isTied = (one: Candidate): boolean =>
    one.equal < one.shared &&
    [one.from, one.to]
      .flatMap((end) => byTarget.get(end) ?? [])
      .some((other) => compareRanks(one, other) === 0 && areRivals(one, other) && isOpen(other));
  return ranked.filter((candidate) => {
    if (!isOpen(candidate) || isTied(candidate)) return false;
    append(partners, candidate.from, candidate.to);
    append(partners, candidate.to, candidate.from);
    return true;
  });
}

/** The pairs that have objects in common, found through a trait that few share. */
function candidatesOf(base: readonly Inventory[], head: readonly Inventory[], matches: Matches): Candidate[] {
  const spare = new Map(
    [...base, ...head].map((one) => [one, new Map(matches.storedIn(one).map((entry) => [entry.identity, entry]))]),
  );
  const [leaving, arriving] = [base, head].map((all) => {
    const byTrait = new Map<string, Inventory[]>();
    for (const one of all)
      for (const trait of traitsOf(one, [...(spare.get(one)?.values() ?? [])])) append(byTrait, trait, one);
    return byTrait;
  });
  const origins = new Map(head.map((to) => [to, new Set<Inventory>()]));
  for (const [trait, arrivals] of arriving ?? []) {
    const sources = leaving?.get(trait) ?? [];
    if (arrivals.length * sources.length > MOST_PAIRS_FOR_TRAIT) continue;
    for (const to of arrivals) for (const from of sources) origins.get(to)?.add(from);
  }
  return [...origins]
    .flatMap(([to, sources]) =>
      [...sources].map((from) => scored(from, to, spare.get(from) ?? new Map(), spare.get(to) ?? new Map())),
    )
    .filter(({ shared }) => shared > 0);
}

/** Its objects by name, file and text, and the words and ends of its own name. */
function traitsOf({ name }: Inventory, entries: readonly InventoryEntry[]): Set<string> {
  if (entries.length === 0) return new Set();
  const words = wordsOf(name);
  return new Set([
    ...entries.flatMap((entry) => [entry.identity, entry.identity + entry.file, sameText(entry)]),
    ...words.flatMap((word, index) => [word, `^${words.slice(0, index + 1)}`, `${words.slice(index)}$`]),
  ]);
}

function scored(
  from: Inventory,
  to: Inventory,
  left: ReadonlyMap<string, InventoryEntry>,
  wanted: ReadonlyMap<string, InventoryEntry>,
): Candidate {
  const words = wordsOf(from.name);
  const likeness = wordsOf(to.name).filter((word) => words.includes(word)).length;
  const candidate = { from, to, inPlace: 0, likeness, equal: 0, shared: 0 };
  const arePlain = [from, to].every(({ neighbours }) => neighbours.target.type === 'plain');
  for (const identity of (left.size < wanted.size ? left : wanted).keys()) {
    const [previous, next] = [left.get(identity), wanted.get(identity)];
    if (!previous || !next) continue;
    if (arePlain && previous.file === next.file) candidate.inPlace++;
    if (isSameObject(previous.object.resource, next.object.resource)) candidate.equal++;
    candidate.shared++;
  }
  return candidate;
}

function compareRanks(one: Candidate, other: Candidate): number {
  return (
    one.inPlace - other.inPlace || one.likeness - other.likeness || one.equal - other.equal || one.shared - other.shared
  );
}

function areRivals(one: Succession, other: Succession): boolean {
  return areAlternatives(one.from, other.from) || areAlternatives(one.to, other.to);
}
