interface Store<K, V> {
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
export function remembered<K, V>(store: Store<K, V>, key: K, make: (key: K) => V): V {
  const known = store.get(key);
  if (known !== undefined) return known;
  const value = make(key);
  store.set(key, value);
  return value;
}
