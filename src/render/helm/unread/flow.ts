import { remembered } from '../../../model/collections.ts';

/** Stands for any text, by itself or as part of a longer one. */
export const ANY = '\0';
const MOST_TEXTS = 64;

/** A key of the values that a template asks for. */
export class ReadKey {
  /** A name may hold `ANY`. The items of a list are under `ANY` itself. */
  readonly children: Map<string, ReadKey> = new Map();
  /** All that is below it may be read. */
  isWhole = false;
  /** It is the `.Values` of a chart or subchart. */
  isTop = false;
  private readonly matches = new Map<string, readonly ReadKey[]>();

  child(name: string): ReadKey {
    return remembered(this.children, name, () => new ReadKey());
  }

  below(names: readonly string[]): ReadKey {
    return names.reduce<ReadKey>((key, name) => key.child(name), this);
  }

  /** The children that a key which the user wrote, or an index, may be. It is asked once all reads are marked. */
  matching(step: string | number): readonly ReadKey[] {
    return remembered(this.matches, String(step), (text) =>
      [...this.children].flatMap(([name, key]) => (mayBe(name, text) ? key : [])),
    );
  }
}

/** A map or a list that a template made. It only ever gains, so it stands for all its states at once. */
export class Collection {
  readonly entries: Map<string, Flow> = new Map();
  /** The maps that it is a copy or a merge of. */
  bases: Flow = [];
  /** It is a list whose items are all known, as of a path that was split. */
  isSequence = false;
  /** Later ones have higher numbers. */
  readonly born: number;

  constructor(born: number) {
    this.born = born;
  }
}

/** All that an expression may be, under any values. */
export type Flow = readonly (ReadKey | Collection | string)[];

export const UNKNOWN: Flow = [ANY];

export function mayBe(pattern: string, text: string): boolean {
  if (!pattern.includes(ANY)) return pattern === text;
  const parts = pattern.split(ANY);
  return (
    text.startsWith(parts[0] ?? '') && text.endsWith(parts.at(-1) ?? '') && parts.every((one) => text.includes(one))
  );
}

export function union(flows: readonly Flow[]): Flow {
  if (flows.length === 1) return flows[0] ?? [];
  const all = [...new Set(flows.flat())];
  const isWide = all.length > MOST_TEXTS && all.filter((one) => typeof one === 'string').length > MOST_TEXTS;
  return isWide ? [...all.filter((one) => typeof one !== 'string'), ANY] : all;
}

/** What a value may be as a key or a name. */
export function textsOf(flow: Flow): string[] {
  readWhole(flow);
  return flow.length === 0 ? [ANY] : [...new Set(flow.map((one) => (typeof one === 'string' ? one : ANY)))];
}

/** Each way to put texts together, from one of each list. */
export function joined(parts: readonly (readonly string[])[]): Flow {
  return parts.reduce<readonly string[]>(
    (starts, ends) =>
      starts.flatMap((start) => (starts.length * ends.length > MOST_TEXTS ? [ANY] : ends).map((end) => start + end)),
    [''],
  );
}

/** Asks for a key or an item, which is what makes it read. */
export function memberOf(flow: Flow, name: string, seen: Set<Collection> = new Set()): Flow {
  const found = flow.flatMap((one): Flow[] => {
    if (typeof one === 'string') return [UNKNOWN];
    if (one instanceof ReadKey) return [[one.child(/^\d+$/.test(name) ? ANY : name)]];
    if (seen.has(one)) return [];
    seen.add(one);
    const own = [...one.entries].flatMap(([key, value]) =>
      mayBe(key, name) || mayBe(name, key) || (key.includes(ANY) && name.includes(ANY)) ? [value] : [],
    );
    return one.bases.length > 0 ? [...own, memberOf(one.bases, name, seen)] : own;
  });
  return union(found);
}

export function membersOf(flow: Flow, names: Flow): Flow {
  return union(textsOf(names).map((name) => memberOf(flow, name)));
}

/** For a value that goes where it cannot be followed. `sparesTop` leaves out the `.Values` of a chart's own context. */
export function readWhole(flow: Flow, sparesTop: boolean = false, seen: Set<Collection> = new Set()): void {
  for (const one of flow) {
    if (one instanceof ReadKey) one.isWhole = true;
    else if (one instanceof Collection && !seen.has(one)) {
      seen.add(one);
      readWhole(one.bases, sparesTop, seen);
      for (const [key, value] of one.entries)
        readWhole(sparesTop && key === 'Values' ? withoutTops(value, seen) : value, sparesTop, seen);
    }
  }
}

function withoutTops(flow: Flow, seen: Set<Collection>): Flow {
  return flow.flatMap((one): Flow => {
    if (!(one instanceof Collection)) return one instanceof ReadKey && one.isTop ? [] : [one];
    if (seen.has(one)) return [];
    seen.add(one);
    return [...[...one.entries.values()].flat(), ...withoutTops(one.bases, seen)];
  });
}
