interface MapLike<K, V> {
  get(key: K): V | undefined;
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

/** The value under a key, which is made on first use. An undefined one is made each time. */
export function remembered<K, V>(store: MapLike<K, V>, key: K, make: (key: K) => V): V {
  const known = store.get(key);
  if (known !== undefined) return known;
  const value = make(key);
  store.set(key, value);
  return value;
}

/** The index from which a test holds, in a list that is sorted by it. */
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

/** Of items in the order of their text, the last that starts at or before an offset. */
export function lastStartingBy<T>(items: readonly T[], offset: number, startOf: (item: T) => number): T | undefined {
  return items[firstWhere(items, (item) => startOf(item) > offset) - 1];
}

/** The same text as the one copy that V8 keeps of a property's name, which it can compare and look up by address. */
export function interned<T extends string>(text: T): T {
  const holder: Record<T, true> = Object.create(null);
  holder[text] = true;
  for (const key in holder) return key;
  return text;
}
