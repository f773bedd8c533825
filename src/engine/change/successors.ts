import { append } from '../../model/maps.ts';
import { isSameObject } from './identity.ts';
import { areAlternatives, type Entry, type Inventory } from './inventory.ts';
import type { Matches } from './matches.ts';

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
}

const ENVIRONMENTS = new Map(
  [
    'dev development',
    'prod production prd live',
    'staging stage stg',
    'test testing',
    'qa',
    'uat',
    'preprod',
    'sandbox',
  ]
    .map((group) => group.split(' '))
    .flatMap((words) => words.map((word) => [word, words[0]] as const)),
);

/** Finds the targets that were renamed, split or merged, from the objects that no namesake accounts for. */
export function successions(base: readonly Inventory[], head: readonly Inventory[], matches: Matches): Succession[] {
  const partners = namesakes(base, head);
  const survivors = new Set(partners.keys());
  const isFree = (one: Inventory, other: Inventory): boolean =>
    !partners.get(one)?.some((partner) => areAlternatives(partner, other));
  // An object that goes from one lasting target to another may as well have gone to another cluster.
  const isPlausible = ({ from, to, inPlace }: Candidate): boolean =>
    inPlace > 0 || (!(survivors.has(from) && survivors.has(to)) && !nameOtherEnvironments(from.name, to.name));
  const ranked = candidatesOf(base, head, matches)
    .filter(isPlausible)
    .sort((left, right) => compareRanks(right, left));
  const byTarget = new Map<Inventory, Candidate[]>();
  for (const candidate of ranked) for (const end of [candidate.from, candidate.to]) append(byTarget, end, candidate);
  const isOpen = ({ from, to }: Succession): boolean => isFree(from, to) && isFree(to, from);
  const isToss = (one: Candidate): boolean =>
    one.equal < one.shared &&
    [one.from, one.to]
      .flatMap((end) => byTarget.get(end) ?? [])
      .some((other) => compareRanks(one, other) === 0 && areRivals(one, other) && isOpen(other));
  return ranked.filter((candidate) => {
    if (!isOpen(candidate) || isToss(candidate)) return false;
    append(partners, candidate.from, candidate.to);
    append(partners, candidate.to, candidate.from);
    return true;
  });
}

function namesakes(base: readonly Inventory[], head: readonly Inventory[]): Map<Inventory, Inventory[]> {
  const byName = new Map(base.map((from) => [from.name, from]));
  const partners = new Map<Inventory, Inventory[]>();
  for (const to of head) {
    const from = byName.get(to.name);
    if (from) partners.set(from, [to]).set(to, [from]);
  }
  return partners;
}

function candidatesOf(base: readonly Inventory[], head: readonly Inventory[], matches: Matches): Candidate[] {
  const spare = new Map<string, Map<Inventory, Entry>>();
  for (const from of base) {
    for (const entry of matches.unpairedIn(from)) {
      spare.set(entry.identity, (spare.get(entry.identity) ?? new Map()).set(from, entry));
    }
  }
  return head.flatMap((to) => {
    const candidates = new Map<Inventory, Candidate>();
    for (const next of matches.unpairedIn(to)) {
      for (const [from, previous] of spare.get(next.identity) ?? []) {
        const candidate = candidates.get(from) ?? { from, to, inPlace: 0, equal: 0, shared: 0 };
        const arePlain = [from, to].every(({ neighbours }) => neighbours.target.type === 'plain');
        if (arePlain && previous.file === next.file) candidate.inPlace++;
        if (isSameObject(previous.object.resource, next.object.resource)) candidate.equal++;
        candidate.shared++;
        candidates.set(from, candidate);
      }
    }
    return [...candidates.values()];
  });
}

function compareRanks(one: Candidate, other: Candidate): number {
  return (
    one.inPlace - other.inPlace ||
    likeness(one) - likeness(other) ||
    one.equal - other.equal ||
    one.shared - other.shared
  );
}

function likeness({ from, to }: Succession): number {
  const words = wordsOf(from.name);
  return wordsOf(to.name).filter((word) => words.includes(word)).length;
}

function areRivals(one: Succession, other: Succession): boolean {
  return areAlternatives(one.from, other.from) || areAlternatives(one.to, other.to);
}

export function nameOtherEnvironments(one: string, other: string): boolean {
  const environmentsOf = (name: string): string[] => wordsOf(name).flatMap((word) => ENVIRONMENTS.get(word) ?? []);
  const [own, others] = [environmentsOf(one), environmentsOf(other)];
  const lacksSome = (left: string[], right: string[]): boolean => left.some((word) => !right.includes(word));
  return lacksSome(own, others) && lacksSome(others, own);
}

function wordsOf(name: string): string[] {
  return (name.toLowerCase().match(/\p{L}+|\d+/gu) ?? []).map((word) => ENVIRONMENTS.get(word) ?? word);
}
