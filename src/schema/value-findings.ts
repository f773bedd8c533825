import { parseQuantity } from '../kube/quantity.ts';
import type { Finding, TypeMismatch } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json } from '../model/json.ts';
import type { Resource } from '../model/resource.ts';
import { isSecretValue } from '../model/secrets.ts';
import { listOf, quote } from '../model/wording.ts';
import { helpToOutdent } from './field-findings.ts';
import { placeOfSwallowed } from './intended-place.ts';
import { hasShape, jsonTypeOf, type Schema, TYPE_TRAITS } from './schema.ts';
import { type BadValue, labelOfPlace, pathOfPlace, type ValuePlace } from './walk.ts';

const MISMATCHES: Readonly<Partial<Record<Schema['type'], TypeMismatch['expected']>>> = {
  boolean: 'boolean',
  int32: 'integer',
  int64: 'integer',
  list: 'collection',
  map: 'collection',
  object: 'collection',
};

const MAP_EXAMPLE = '"key: value" lines under it, with a space after each colon';

/** What to write, for the types whose noun does not say it. */
const EXAMPLES: Readonly<Partial<Record<Schema['type'], string>>> = {
  quantity: 'a number with an optional suffix: m, k, M, G, T, P, E, Ki, Mi, Gi, Ti, Pi or Ei',
  time: 'a date, a time and a zone, as in "2025-01-31T09:30:00Z"',
  'micro-time': 'a date, a time with exactly six decimals and a zone, as in "2025-01-31T09:30:00.000000Z"',
  bytes: 'the value in standard base64, with its padding and with no spaces',
  list: 'a list, with "- " before each item',
  map: MAP_EXAMPLE,
  object: MAP_EXAMPLE,
};
const NUMERAL = /^[+-]?\d+(?:\.\d+)?$/;
const BOOLEAN_WORD = /^(?:true|false)$/i;

export function badValueFinding({ type, place }: BadValue, resource: Resource, minor: number): Finding {
  const at = { resource, path: pathOfPlace(place) };
  const isSecret = isSecretValue(resource.id, at.path);
  if (type === 'invalid-format') {
    const message = `${labelOfPlace(place)} is not ${nounOf(place.schema)}${isSecret ? '' : `: ${quote(String(place.value))}`}`;
    return { rule: 'schema/invalid-format', reason: 'invalid', message, help: formatHelp(place, resource), at };
  }
  const { message, help, remedy, mismatch } = explainWrongType(place, isSecret);
  if (type === 'ignored-value') {
    return { rule: 'schema/ignored-field', reason: 'invalid', message: `${message}, so the server drops it`, help, at };
  }
  const home = placeOfSwallowed(place, minor);
  const fullHelp = `${home ? helpToOutdent(home) : help} The other rules check this object once that is fixed.`;
  return { rule: 'schema/wrong-type', reason: 'invalid', message, help: fullHelp, at, remedy, mismatch };
}

/** Only the message shows the value, and not if it is a secret. */
export function explainWrongType(
  place: ValuePlace,
  isSecret: boolean,
): Pick<Finding, 'message' | 'help' | 'remedy' | 'mismatch'> {
  const { value, schema } = place;
  const isScalar = typeof value !== 'object';
  const shown =
    isScalar && !isSecret ? `the ${jsonTypeOf(value)} ${typeof value === 'string' ? quote(value) : value}` : undefined;
  const [first = schema] = schema.type === 'union' ? schema.options : [];
  const isAboutQuotes = lacksQuotes(place) || hasNeedlessQuotes(place);
  return {
    message: `${labelOfPlace(place)} must be ${expectationAt(place)}, not ${shown ?? `a ${jsonTypeOf(value)}`}`,
    help: (isScalar ? scalarHelp(place) : collectionHelp(place)) ?? `Write ${exampleOf(schema)}.`,
    remedy: schema.type === 'string' && shown ? { type: 'quote' } : undefined,
    mismatch: { expected: MISMATCHES[first.type] ?? 'other', isAboutQuotes },
  };
}

/** Whether YAML read another type where text was meant. */
function lacksQuotes({ value, schema }: ValuePlace): boolean {
  if (schema.type === 'int-or-string') return typeof value === 'boolean';
  return schema.type === 'string' && !isWrappedInList(value, schema);
}

function hasNeedlessQuotes({ value, schema }: ValuePlace): boolean {
  if (typeof value !== 'string') return false;
  return schema.type === 'boolean' ? BOOLEAN_WORD.test(value) : NUMERAL.test(value) && hasShape(0, schema);
}

/** Whether the value is a list of one item, which would be right by itself. */
function isWrappedInList(value: Json, schema: Schema): boolean {
  return isJsonArray(value) && value.length === 1 && hasShape(value[0] ?? null, schema);
}

function nounOf(schema: Schema): string {
  return schema.type === 'union' ? listOf(schema.options.map(nounOf), 'or') : TYPE_TRAITS[schema.type].noun;
}

function exampleOf(schema: Schema): string {
  return EXAMPLES[schema.type] ?? nounOf(schema);
}

/** A whole number that is refused all the same is out of range. */
function expectationAt({ value, schema }: ValuePlace): string {
  if (!isWholeNumber(value) || !hasShape(value, schema)) return nounOf(schema);
  const limit = schema.type === 'int64' ? 2n ** 63n : 2n ** 31n;
  return `between ${-limit} and ${limit - 1n}`;
}

function isWholeNumber(value: Json): boolean {
  return typeof value === 'bigint' || Number.isInteger(value);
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

function formatHelp(place: ValuePlace, { id }: Resource): string {
  const { value, schema, parent } = place;
  const quantity = schema.type === 'quantity' ? intendedQuantity(String(value)) : undefined;
  if (quantity) return `Did you mean ${quote(quantity)}?`;
  const isSecretData = id.kind === 'Secret' && parent?.step === 'data';
  return `Write ${exampleOf(schema)}${isSecretData ? ', or move it as plain text to stringData' : ''}.`;
}

/** `512Mi` for `512MiB` or `512 mi`, and `1G` for `1GB`. */
function intendedQuantity(text: string): string | undefined {
  const [, amount, prefix, binary] = /^([\d.]{1,20}) ?([kmgtp])(i?)b?$/i.exec(text) ?? [];
  // With nothing after it, `m` is a thousandth and not a typo for `M`.
  if (!prefix || text.endsWith('m')) return undefined;
  const suffix = binary ? `${prefix.toUpperCase()}i` : prefix.toUpperCase().replace('K', 'k');
  return parseQuantity(amount + suffix) && amount + suffix;
}
