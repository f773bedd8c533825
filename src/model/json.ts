/** A `bigint` is an integer that fits 64 bits but not a JavaScript number. */
export type Json = null | boolean | number | bigint | string | readonly Json[] | JsonObject;

export interface JsonObject {
  readonly [key: string]: Json;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isJsonArray(value: unknown): value is readonly Json[] {
  return Array.isArray(value);
}

export function objectOrEmpty(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

/** Keys come from users, so `constructor` must not find what every object inherits. */
export function ownValue<V>(record: Readonly<Record<string, V>>, key: string): V | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/** A plain assignment to `__proto__` would change the prototype and lose the key. */
export function setOwnValue<V>(record: Record<string, V>, key: string, value: V): void {
  if (key === '__proto__') {
    Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
  } else {
    record[key] = value;
  }
}

/** Empty for null, a list and a map. `String` throws on a map that has a key `toString`. */
export function scalarText(value: Json | undefined): string {
  return value === undefined || typeof value === 'object' ? '' : String(value);
}

/** `JSON.stringify`, except that it can write a `bigint`. */
export function stringifyJson(value: Json): string {
  try {
    return JSON.stringify(value);
  } catch {
    return withBigIntegers(value);
  }
}

function withBigIntegers(value: Json): string {
  if (typeof value === 'bigint') return String(value);
  if (isJsonArray(value)) return `[${value.map(withBigIntegers).join(',')}]`;
  if (!isJsonObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${withBigIntegers(member)}`);
  return `{${members.join(',')}}`;
}

/** Deep equality in which the order of keys does not count. */
export function isSameJson(left: Json | undefined, right: Json | undefined): boolean {
  if (left === right) return true;
  if (isJsonArray(left) && isJsonArray(right)) {
    return left.length === right.length && left.every((item, index) => isSameJson(item, right[index]));
  }
  if (!isJsonObject(left) || !isJsonObject(right)) return false;
  let size = 0;
  for (const key in left) {
    if (!isSameJson(left[key], ownValue(right, key))) return false;
    size++;
  }
  return size === Object.keys(right).length;
}

/** Undefined for text that is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** As Helm joins values files: maps are merged, and any other value replaces the earlier one. */
export function mergeValues(earlier: JsonObject, later: JsonObject): JsonObject {
  const merged = { ...earlier };
  for (const [key, value] of Object.entries(later)) {
    const old = ownValue(merged, key);
    setOwnValue(merged, key, isJsonObject(old) && isJsonObject(value) ? mergeValues(old, value) : value);
  }
  return merged;
}

/** The same text for values that are equal, whatever the order of their keys. */
export function canonicalJson(value: Json): string {
  if (isJsonArray(value)) return `[${value.map(canonicalJson).join()}]`;
  if (!isJsonObject(value)) return stringifyJson(value);
  const members = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`);
  return `{${members.sort().join()}}`;
}

export function holdsNull(value: Json): boolean {
  if (isJsonArray(value)) return value.some(holdsNull);
  if (!isJsonObject(value)) return value === null;
  for (const key in value) if (holdsNull(value[key] ?? null)) return true;
  return false;
}

export function membersOf(value: Json | undefined): [string | number, Json][] {
  if (isJsonArray(value)) return [...value.entries()];
  return isJsonObject(value) ? Object.entries(value) : [];
}
