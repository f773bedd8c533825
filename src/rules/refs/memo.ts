interface Store<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The value under a key, which is made on first use. */
export function remembered<K, V extends object>(store: Store<K, V>, key: K, make: () => V): V {
  const known = store.get(key);
  if (known) return known;
  const value = make();
  store.set(key, value);
  return value;
}
