interface MapLike<K, V> {
  get(key: K): V | undefined;
  has(key: K): boolean;
  set(key: K, value: V): unknown;
}

/** Node 20 has no `Map.groupBy`. */
export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, [V, ...V[]]> {
  const groups = new Map<K, [V, ...V[]]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** The value under a key. `make` runs once for each key, even if it gives undefined. */
export function remembered<K, V>(store: MapLike<K, V>, key: K, make: (key: K) => V): V {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as V;
  const value = make(key);
  store.set(key, value);
  return value;
}

/** Binary search for the first item that passes a test. All later items must pass it too. */
export function firstWhere<T>(items: readonly T[], holds: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const item = items[middle];
    if (item !== undefined && holds(item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The last item that starts at or before an offset. The items must be sorted by their start. */
export function lastStartingBy<T>(items: readonly T[], offset: number, startOf: (item: T) => number): T | undefined {
  return items[firstWhere(items, (item) => startOf(item) > offset) - 1];
}

/** Returns V8's shared copy of a string, which it compares and looks up by address. */
export function interned<T extends string>(text: T): T {
  const holder: Record<T, true> = Object.create(null);
  holder[text] = true;
  for (const key in holder) return key;
  return text;
}

/** The same text in memory of its own. A slice only points into the string that it was cut from. */
export function copied(text: string): string {
  return ` ${text}`.slice(1);
}

/** The first of the candidates that have the highest score. */
export function highestScoring<T>(candidates: readonly T[], scoreOf: (candidate: T) => number): T | undefined {
  if (candidates.length < 2) return candidates[0];
  const scores = candidates.map(scoreOf);
  return candidates[scores.indexOf(scores.reduce((left, right) => Math.max(left, right)))];
}

/** Counts things by key, so that each can be claimed only once. */
export class Tally {
  private readonly left = new Map<string, number>();

  add(key: string): void {
    this.left.set(key, (this.left.get(key) ?? 0) + 1);
  }

  /** Takes one, if one is left. */
  claim(key: string): boolean {
    const left = this.left.get(key) ?? 0;
    if (left > 0) this.left.set(key, left - 1);
    return left > 0;
  }
}
