import { parseQuantity } from '../kube/quantity.ts';
import type { Finding, TypeMismatch } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';
import type { Resource } from '../model/resource.ts';
import { isSecretValue } from '../model/secrecy.ts';
import { listOf, quote } from '../model/wording.ts';
import { hasShape, type Schema } from './schema.ts';
import type { BadValue } from './walk.ts';
import { labelOfPlace, pathOfPlace, type ValuePlace } from './walk.ts';

const EXPECTED: Readonly<Record<Exclude<Schema['type'], 'union'>, string>> = {
  string: 'a string',
  boolean: 'true or false',
  int32: 'a whole number',
  int64: 'a whole number',
  number: 'a number',
  'int-or-string': 'a whole number or a string',
  quantity: 'a quantity',
  time: 'a time',
  'micro-time': 'a time with six decimals',
  bytes: 'base64 text',
  list: 'a list',
  map: 'a map',
  object: 'a map',
  any: 'any value',
};

const SORTS: Readonly<Partial<Record<Schema['type'], TypeMismatch['expected']>>> = {
  boolean: 'boolean',
  int32: 'integer',
  int64: 'integer',
  list: 'collection',
  map: 'collection',
  object: 'collection',
};

const RULES_WAIT = 'The other rules check this object once that is fixed.';
const NUMERAL = /^[+-]?\d+(?:\.\d+)?$/;
const BOOLEAN_WORD = /^(?:true|false)$/i;

export function badValueFinding({ type, place }: BadValue, resource: Resource, isHidden: boolean = false): Finding {
  const at = { resource, path: pathOfPlace(place) };
  const isSecret = isHidden || isSecretValue(resource.id, at.path);
  const { value, schema } = place;
  const label = labelOfPlace(place);

  if (type === 'invalid-format') {
    const message = `${label} is not ${expected(schema)}${isSecret ? '' : `: ${quote(String(value))}`}`;
    return { rule: 'schema/invalid-format', reason: 'invalid', message, help: formatHelp(place, resource), at };
  }
  const message = `${label} must be ${expectedOf(place)}, not ${isSecret ? sortOf(value) : describe(value)}`;
  const help = typeHelp(place);
  const needsQuotes = schema.type === 'string' && typeof value !== 'object' && !isSecret;
  const remedy = needsQuotes ? ({ type: 'quote' } as const) : undefined;
  return type === 'wrong-type'
    ? {
        rule: 'schema/wrong-type',
        reason: 'invalid',
        message,
        help: `${help} ${RULES_WAIT}`,
        at,
        remedy,
        mismatch: mismatchOf(place),
      }
    : { rule: 'schema/ignored-field', reason: 'invalid', message: `${message}, so the server drops it`, help, at };
}

function mismatchOf(place: ValuePlace): TypeMismatch {
  const { schema } = place;
  const [first = schema] = schema.type === 'union' ? schema.options : [];
  return { expected: SORTS[first.type] ?? 'other', isAboutQuotes: lacksQuotes(place) || hasNeedlessQuotes(place) };
}

/** YAML read something else where text was meant. */
function lacksQuotes({ value, schema }: ValuePlace): boolean {
  if (schema.type === 'int-or-string') return typeof value === 'boolean';
  return schema.type === 'string' && !isWrappedInList(value, schema);
}

function hasNeedlessQuotes({ value, schema }: ValuePlace): boolean {
  if (typeof value !== 'string') return false;
  return schema.type === 'boolean' ? BOOLEAN_WORD.test(value) : NUMERAL.test(value) && hasShape(0, schema);
}

/** A list of one item, which would be right by itself. */
function isWrappedInList(value: Json, schema: Schema): boolean {
  return isJsonArray(value) && value.length === 1 && hasShape(value[0] ?? null, schema);
}

function expected(schema: Schema): string {
  return schema.type === 'union' ? listOf(schema.options.map(expected), 'or') : EXPECTED[schema.type];
}

/** A whole number that is refused all the same is out of range. */
function expectedOf({ value, schema }: ValuePlace): string {
  if (!isWholeNumber(value) || !hasShape(value, schema)) return expected(schema);
  const limit = schema.type === 'int64' ? 2n ** 63n : 2n ** 31n;
  return `between ${-limit} and ${limit - 1n}`;
}

function isWholeNumber(value: Json): boolean {
  return typeof value === 'bigint' || Number.isInteger(value);
}

function sortOf(value: Json): string {
  if (isJsonArray(value)) return 'a list';
  if (isJsonObject(value)) return 'a map';
  return typeof value === 'bigint' ? 'a number' : `a ${typeof value}`;
}

function describe(value: Json): string {
  if (typeof value === 'object') return sortOf(value);
  if (typeof value === 'string') return `the string ${quote(value)}`;
  return `the ${typeof value === 'boolean' ? 'boolean' : 'number'} ${value}`;
}

/** Never holds the value, which may be a secret. */
function typeHelp(place: ValuePlace): string {
  const { value, schema } = place;
  const help = typeof value === 'object' ? collectionHelp(place) : scalarHelp(place);
  return help ?? `Write ${example(schema)}.`;
}

function collectionHelp({ value, schema, parent }: ValuePlace): string | undefined {
  if (isJsonArray(value) && (schema.type === 'map' || schema.type === 'object')) {
    return 'Write "key: value" lines, with no "- " before them.';
  }
  if (isWrappedInList(value, schema)) return 'Write the value by itself, not in a list.';
  if (schema.type !== 'string') return undefined;
  return parent?.schema.type === 'list' && isJsonObject(value)
    ? 'Put the item in quotes: without them, a colon and a space make it a map.'
    : 'Check the indentation. If this is meant as text, put it in quotes or in a block after "|".';
}

function scalarHelp(place: ValuePlace): string | undefined {
  const { value, schema } = place;
  if (typeof value === 'string') return hasNeedlessQuotes(place) ? 'Remove the quotes.' : undefined;
  if (typeof value !== 'boolean' && hasShape(value, schema)) {
    return isWholeNumber(value) ? 'Write a number in that range.' : 'Write a number with no fraction.';
  }
  if (!lacksQuotes(place)) return undefined;
  return typeof value === 'boolean'
    ? 'Put it in quotes: without them, true, false, yes, no, on, off, y and n are booleans.'
    : 'Put it in quotes: without them it is a number, so that 0644 becomes 420 and 1.10 becomes 1.1.';
}

function example(schema: Schema): string {
  switch (schema.type) {
    case 'quantity':
      return 'a number with an optional suffix: m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi or Ei';
    case 'time':
      return 'a date, a time and a zone, as in "2025-01-31T09:30:00Z"';
    case 'micro-time':
      return 'a date, a time with exactly six decimals and a zone, as in "2025-01-31T09:30:00.000000Z"';
    case 'bytes':
      return 'the value in standard base64, with its padding and with no spaces';
    case 'list':
      return 'a list, with "- " before each item';
    case 'map':
    case 'object':
      return '"key: value" lines under it, with a space after each colon';
    default:
      return expected(schema);
  }
}

function formatHelp(place: ValuePlace, { id }: Resource): string {
  const { value, schema, parent } = place;
  const quantity = schema.type === 'quantity' ? intendedQuantity(String(value)) : undefined;
  if (quantity) return `Did you mean ${quote(quantity)}?`;
  const isSecretData = id.kind === 'Secret' && parent?.step === 'data';
  return `Write ${example(schema)}${isSecretData ? ', or move it as plain text to stringData' : ''}.`;
}

/** `512Mi` for `512MiB` or `512 mi`, and `1G` for `1GB`. */
function intendedQuantity(text: string): string | undefined {
  const [, amount, prefix, binary] = /^([\d.]{1,20}) ?([kmgtp])(i?)b?$/i.exec(text) ?? [];
  // With nothing after it, `m` is a thousandth and not a slip for `M`.
  if (!prefix || text.endsWith('m')) return undefined;
  const suffix = binary ? `${prefix.toUpperCase()}i` : prefix.toUpperCase().replace('K', 'k');
  return parseQuantity(amount + suffix) && amount + suffix;
}
