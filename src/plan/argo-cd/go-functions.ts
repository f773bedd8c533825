import { posix } from 'node:path';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue, stringifyJson } from '../../model/json.ts';
import { sha256 } from '../../trees/paths.ts';
import { writeYaml } from '../../yaml/write.ts';
import {
  type GoValue,
  goText,
  isGoTrue,
  isStringMap,
  NotGenerated,
  normalizedName,
  sortedEntries,
} from './go-values.ts';

type GoFunction = (...args: GoValue[]) => GoValue;

/** The most characters that one value may have. */
export const LONGEST_VALUE: number = 2 ** 20;
/** A loop could otherwise make a list that is too deep to print. */
const DEEPEST_LIST = 100;

function unfit(): never {
  throw new NotGenerated('its template calls a function with arguments that the gate does not evaluate');
}

const asText = (value: GoValue): string => (typeof value === 'string' ? value : unfit());
const asInteger = (value: GoValue): number => (typeof value === 'bigint' ? Number(value) : unfit());
const asList = (value: GoValue): readonly Json[] => (isJsonArray(value) ? value : unfit());
const asDict = (value: GoValue): JsonObject => (isJsonObject(value) && !isStringMap(value) ? value : unfit());
/** Go counts bytes and has its own tables of letters, so some functions are only the same on ASCII. */
const asAscii = (value: GoValue): string => (/^[ -~\t\r\n]*$/.test(asText(value)) ? asText(value) : unfit());
const isPresent = (value: GoValue): boolean => value !== undefined && value !== null;

function joined(parts: readonly string[], separator: string): string {
  return parts.length * separator.length > LONGEST_VALUE ? unfit() : parts.join(separator);
}

function isNestedBeyond(value: unknown, levels: number): boolean {
  return Array.isArray(value) && (levels === 0 || value.some((item) => isNestedBeyond(item, levels - 1)));
}

function isEqual(left: GoValue, right: GoValue): boolean {
  if (!isPresent(left) || !isPresent(right)) return isPresent(left) === isPresent(right);
  return typeof left === typeof right && typeof left !== 'object' ? left === right : unfit();
}

function indexed(within: GoValue, key: GoValue): GoValue {
  if (isJsonObject(within)) return ownValue(within, asText(key)) ?? (isStringMap(within) ? '' : undefined);
  const item = asList(within)[asInteger(key)];
  return item === undefined ? unfit() : item;
}

function dig(...args: GoValue[]): GoValue {
  if (args.length < 3) unfit();
  let found = args.at(-1);
  for (const key of args.slice(0, -2)) {
    found = ownValue(asDict(found), asText(key));
    if (found === undefined) return args.at(-2);
  }
  return found;
}

function printf(...[format, ...args]: GoValue[]): string {
  const text = asText(format).replace(/%(.?)/gs, (_, verb: string) => {
    if (verb === '%') return verb;
    if (args.length === 0) unfit();
    const value = args.shift();
    if (verb === 's') return asText(value);
    return verb === 'v' || (verb === 'd' && typeof value === 'bigint') ? goText(value) : unfit();
  });
  return args.length > 0 ? unfit() : text;
}

function indent(width: GoValue, text: GoValue): string {
  const spaces = asInteger(width);
  if (spaces < 0 || spaces > LONGEST_VALUE) unfit();
  return joined(
    ['', ...asText(text).split(/(?<=\n)/), ...(asText(text).endsWith('\n') ? [''] : [])],
    ' '.repeat(spaces),
  );
}

function withSortedKeys(value: GoValue): Json {
  if (isJsonArray(value)) return value.map(withSortedKeys);
  if (!isJsonObject(value)) return value ?? null;
  return Object.fromEntries(sortedEntries(value).map(([key, member]) => [key, withSortedKeys(member)]));
}

function toJson(value: GoValue): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return stringifyJson(withSortedKeys(value)).replace(/[<>&\u2028\u2029]/g, escaped);
}

function trimmedBy(cut: string, text: string): string {
  const letters = [...text];
  const unwanted = new Set(cut);
  const isKept = (letter: string): boolean => !unwanted.has(letter);
  return letters.slice(Math.max(0, letters.findIndex(isKept)), letters.findLastIndex(isKept) + 1).join('');
}

function onTexts(run: (part: string, text: string) => GoValue): GoFunction {
  return (part, text) => run(asText(part), asText(text));
}

/** The functions of Go, Sprig and Argo CD that the gate has. One that declares parameters takes exactly that many. */
export const GO_FUNCTIONS: Readonly<Record<string, GoFunction>> = {
  not: (value) => !isGoTrue(value),
  eq: (...[left, ...others]) => (others.length > 0 ? others.some((right) => isEqual(left, right)) : unfit()),
  ne: (left, right) => !isEqual(left, right),
  lt: (left, right) => asInteger(left) < asInteger(right),
  le: (left, right) => asInteger(left) <= asInteger(right),
  gt: (left, right) => asInteger(left) > asInteger(right),
  ge: (left, right) => asInteger(left) >= asInteger(right),
  len: (value) =>
    BigInt(value && typeof value === 'object' ? Object.keys(value).length : Buffer.byteLength(asText(value))),
  index: (...[within, ...keys]) => keys.reduce(indexed, within),
  printf,
  default: (...[fallback, value]) => (isGoTrue(value) ? value : fallback),
  empty: (value) => !isGoTrue(value),
  coalesce: (...values) => values.find(isGoTrue),
  ternary: (yes, no, holds) => (typeof holds === 'boolean' ? (holds ? yes : no) : unfit()),
  lower: (text) => asAscii(text).toLowerCase(),
  upper: (text) => asAscii(text).toUpperCase(),
  trim: (text) => asAscii(text).trim(),
  trimAll: onTexts(trimmedBy),
  trimPrefix: onTexts((part, text) => (text.startsWith(part) ? text.slice(part.length) : text)),
  trimSuffix: onTexts((part, text) => (text.endsWith(part) ? text.slice(0, text.length - part.length) : text)),
  contains: onTexts((part, text) => text.includes(part)),
  hasPrefix: onTexts((part, text) => text.startsWith(part)),
  hasSuffix: onTexts((part, text) => text.endsWith(part)),
  splitList: onTexts((part, text) => text.split(part || unfit())),
  replace: (old, next, text) => joined(asText(text).split(asText(old) || unfit()), asText(next)),
  trunc: (size, text) =>
    asInteger(size) < 0 ? asAscii(text).slice(asInteger(size)) : asAscii(text).slice(0, asInteger(size)),
  quote: (value) => (isPresent(value) ? JSON.stringify(asAscii(goText(value))) : ''),
  squote: (value) => (isPresent(value) ? `'${goText(value)}'` : ''),
  indent,
  nindent: (width, text) => `\n${indent(width, text)}`,
  toString: (value: GoValue) => goText(value),
  toJson,
  toYaml: (value) => writeYaml(withSortedKeys(value)).replace(/\n$/, ''),
  b64enc: (text) => Buffer.from(asText(text)).toString('base64'),
  sha256sum: (text) => sha256(asText(text)),
  base: (path) => posix.basename(asText(path)) || (path === '' ? '.' : '/'),
  dir: (path) => posix.normalize(asText(path).replace(/[^/]*$/, '')).replace(/(?<=.)\/$/, ''),
  normalize: (name) => normalizedName(asText(name)),
  list: (...items) => (isNestedBeyond(items, DEEPEST_LIST) ? unfit() : items.map((item) => item ?? null)),
  join: (separator, list) => joined(asList(list).filter(isPresent).map(goText), asText(separator)),
  first: (list) => asList(list)[0],
  last: (list) => asList(list).at(-1),
  hasKey: (map, key) => Object.hasOwn(asDict(map), asText(key)),
  get: (map, key) => (Object.hasOwn(asDict(map), asText(key)) ? indexed(map, key) : ''),
  dig,
};

export function callGoFunction(run: GoFunction, args: readonly GoValue[]): GoValue {
  return run.length > 0 && run.length !== args.length ? unfit() : run(...args);
}
