import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../model/json.ts';
import { compareText } from '../../model/wording.ts';

/** A value in a template. Go's `int` is a bigint, its `float64` a number, and a missing value undefined. */
export type GoValue = Json | undefined;

/** Thrown where the Applications of a set cannot be told. The message is a phrase. */
export class NotGenerated extends Error {}

/** Thrown where the controller is known to fail too. */
export class ControllerFault extends NotGenerated {}

const STRING_MAPS = new WeakSet<JsonObject>();

/** Marks a map as Go's `map[string]string`, in which a missing key may read as empty text. */
export function stringMap(map: JsonObject): JsonObject {
  STRING_MAPS.add(map);
  return map;
}

export function isStringMap(map: JsonObject): boolean {
  return STRING_MAPS.has(map);
}

/** In the order in which Go prints a map and ranges over it. */
export function sortedEntries(map: JsonObject): [string, Json][] {
  return Object.entries(map).sort(([left], [right]) => compareText(left, right));
}

export function isGoTrue(value: GoValue): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** Go's `%v`. */
export function goText(value: GoValue): string {
  if (value === undefined || value === null) return '<nil>';
  if (isJsonArray(value)) return `[${value.map(goText).join(' ')}]`;
  if (isJsonObject(value)) {
    const pairs = sortedEntries(value).map(([key, member]) => `${key}:${goText(member)}`);
    return `map[${pairs.join(' ')}]`;
  }
  if (typeof value !== 'number' || value === 0 || (Math.abs(value) >= 1e-4 && Math.abs(value) < 1e6))
    return String(value);
  return value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
}

/** Each scalar as text, under its path with dots. */
export function flattened(value: Json, path: readonly string[] = []): [string, string][] {
  if (typeof value !== 'object' || value === null) return [[path.join('.'), goText(value)]];
  return Object.entries(value).flatMap(([key, member]) => flattened(member, [...path, key]));
}

/** Argo CD's way to make any text fit for a name. */
export function normalizedName(name: string): string {
  const fitting = name.toLowerCase().replace(/[^-a-z0-9.]/gu, '-');
  return fitting.slice(0, 253).replace(/^[-.]+|[-.]+$/g, '');
}
