import {
  isJsonArray,
  isJsonObject,
  type Json,
  type JsonObject,
  ownValue,
  scalarText,
  setOwnValue,
} from '../model/json.ts';
import { memberAt, pointerStep } from '../model/path.ts';

type KeywordTest = (value: Json) => boolean;

const isText = (value: Json | undefined): value is string => typeof value === 'string';
const isNumber: KeywordTest = (value) => typeof value === 'number';
const isFlag: KeywordTest = (value) => typeof value === 'boolean';
const isTextList: KeywordTest = (value) => isJsonArray(value) && value.every(isText);
const isRule: KeywordTest = (rule) =>
  isJsonObject(rule) &&
  isText(rule.rule) &&
  Object.entries(rule).every(([key, value]) => (key === 'optionalOldSelf' ? isFlag(value) : isText(value)));

/** The keywords that mean to the API server what they mean in JSON Schema, and the values that do. */
const LIMITS: ReadonlyMap<string, KeywordTest> = new Map<string, KeywordTest>([
  ['enum', (value) => isJsonArray(value) && !value.includes(null)],
  ['exclusiveMaximum', isFlag],
  ['exclusiveMinimum', isFlag],
  ['maxItems', isNumber],
  ['maxLength', isNumber],
  ['maxProperties', isNumber],
  ['maximum', isNumber],
  ['minItems', isNumber],
  ['minLength', isNumber],
  ['minProperties', isNumber],
  ['minimum', isNumber],
  ['multipleOf', (value) => Number.isInteger(value) && Number(value) > 0],
  // RE2 has no lookaround and no back reference.
  ['pattern', (value) => isText(value) && !/\(\?<?[=!]|\\[1-9]/.test(value)],
  ['required', isTextList],
]);

const EXTENSIONS: ReadonlyMap<string, KeywordTest> = new Map<string, KeywordTest>([
  ['x-kubernetes-embedded-resource', isFlag],
  ['x-kubernetes-list-map-keys', isTextList],
  ['x-kubernetes-list-type', isText],
  ['x-kubernetes-map-type', isText],
  ['x-kubernetes-validations', (value) => isJsonArray(value) && value.every(isRule)],
]);

const TYPES: readonly string[] = ['array', 'boolean', 'integer', 'number', 'object', 'string'];

/** The server takes a number for a quantity, whatever its document says. */
const QUANTITY: JsonObject = { type: ['number', 'string'] };
const MOST_PARTS = 100;

/** Who wrote a schema, which decides how far it can be believed. `go-types` are those of an aggregated API. */
export type Dialect = 'json-schema' | 'crd-in-v2' | 'crd-in-v3' | 'go-types';

/** The keywords that would refuse objects which the server takes. */
const UNRELIABLE: Readonly<Record<Dialect, readonly string[]>> = {
  'json-schema': [],
  // A cluster strips the defaults from version 2, and these may rely on one.
  'crd-in-v2': ['required', 'minProperties', 'x-kubernetes-validations', 'allOf'],
  'crd-in-v3': [],
  // Such a server validates in code. Its schema gives zero values as defaults, and nothing enforces the rest.
  'go-types': ['required', 'default', 'format', 'x-kubernetes-list-type', 'x-kubernetes-list-map-keys'],
};

export function isLimit(key: string, value: Json): boolean {
  return LIMITS.get(key)?.(value) ?? false;
}

/** The keywords that concern only the value itself. One that is malformed is left out, so that it refuses nothing. */
export function ownKeywords(schema: JsonObject): Record<string, Json> {
  const kept = Object.entries(schema).filter(([key, value]) => isLimit(key, value) || EXTENSIONS.get(key)?.(value));
  const { const: only = null, exclusiveMinimum: above, exclusiveMaximum: below } = schema;
  return {
    ...Object.fromEntries(kept),
    ...(only !== null && { enum: [only] }),
    ...(typeof above === 'number' && { minimum: above, exclusiveMinimum: true }),
    ...(typeof below === 'number' && { maximum: below, exclusiveMaximum: true }),
  };
}

/** A CRD has one type for a value, where JSON Schema has a list. */
export function typeKeywords(schema: JsonObject): JsonObject {
  const written = [schema.type].flat();
  const types = TYPES.filter((type) => written.includes(type));
  // The server drops a null that is not allowed, but holds one that is to the enum, and fails it.
  const isNullable = schema.nullable === true || (written.includes('null') && !isLimit('enum', schema.enum ?? null));
  const nullable = isNullable && { nullable: true };
  const isIntOrString =
    schema['x-kubernetes-int-or-string'] === true || schema.format === 'int-or-string' || offersIntOrString(schema);
  if (isIntOrString || types.join() === 'integer,string') return { ...nullable, 'x-kubernetes-int-or-string': true };
  const [type] = types;
  if (type === undefined) return { ...nullable };
  if (types.length > 1) return { ...nullable, anyOf: types.map((type) => ({ type })) };
  return { ...nullable, type, ...(isText(schema.format) && { format: schema.format }) };
}

/** Whether a schema's alternatives are an integer and a string, and say no more. */
export function offersIntOrString({ oneOf, anyOf }: JsonObject): boolean {
  const branches = objectsIn(oneOf ?? anyOf);
  const types = branches.flatMap(({ type }) => type).filter((type) => type !== 'null');
  return (
    branches.every((branch) => Object.keys(branch).length === 1) &&
    types.map(scalarText).sort().join() === 'integer,string'
  );
}

function objectsIn(list: Json | undefined): JsonObject[] {
  return isJsonArray(list) ? list.filter(isJsonObject) : [];
}

/** What a `$ref` points to. One that leaves the document is not followed, and allows anything. */
function targetOf(reference: string, document: JsonObject): Json | undefined {
  if (reference.endsWith('.api.resource.Quantity')) return QUANTITY;
  if (reference !== '#' && !reference.startsWith('#/')) return undefined;
  const member = (parent: Json | undefined, step: string): Json | undefined =>
    memberAt(parent, isJsonArray(parent) ? Number(step) : step);
  return reference.split('/').slice(1).map(pointerStep).reduce(member, document);
}

export function hasReference(schema: JsonObject): boolean {
  return [schema, ...objectsIn(schema.allOf)].some(({ $ref }) => typeof $ref === 'string');
}

/** A schema and all that `$ref` and `allOf` make part of it. Each comes once, so a cycle ends. */
export function partsOf(schema: JsonObject, document: JsonObject): JsonObject[] {
  const parts = new Set([schema]);
  for (const { $ref, allOf } of parts) {
    const target = typeof $ref === 'string' ? (targetOf($ref, document) ?? { additionalProperties: true }) : undefined;
    for (const part of [target, ...objectsIn(allOf)].filter(isJsonObject)) parts.add(part);
    if (parts.size > MOST_PARTS) return [{}];
  }
  return [...parts];
}

/** One schema with the fields of all. Of any other keyword the first counts, which can only allow more. */
export function merged(parts: readonly JsonObject[]): JsonObject {
  if (parts.length === 1 && parts[0]) return parts[0];
  const whole: Record<string, Json> = Object.fromEntries(parts.toReversed().flatMap((part) => Object.entries(part)));
  const properties: Record<string, Json> = {};
  for (const [key, schema] of parts.flatMap((part) => Object.entries(propertiesOf(part)))) {
    const earlier = ownValue(properties, key);
    setOwnValue(properties, key, earlier === undefined ? schema : { allOf: [earlier, schema] });
  }
  if (whole.properties !== undefined) whole.properties = properties;
  if (whole.required !== undefined) {
    whole.required = parts.flatMap(({ required }) => (isJsonArray(required) ? required : []));
  }
  return whole;
}

/** The catalogue's converter takes a field named `properties` for the keyword, and adds a `false` beside it. */
export function propertiesOf({ properties }: JsonObject): JsonObject {
  if (!isJsonObject(properties)) return {};
  if (properties.additionalProperties !== false) return properties;
  const { additionalProperties: _, ...fields } = properties;
  return fields;
}

/** Removes the keywords of a converted schema that its dialect cannot be trusted with. */
export function withoutUnreliable(schema: JsonObject, dialect: Dialect): JsonObject {
  const doubted = UNRELIABLE[dialect];
  if (doubted.length === 0) return schema;
  const kept: Record<string, Json> = Object.fromEntries(
    Object.entries(schema).filter(([key]) => !doubted.includes(key)),
  );
  if (dialect !== 'go-types') return kept;
  // Go cannot tell an empty string or a null from an absent value.
  return isJsonArray(kept.enum) ? { ...kept, enum: [...kept.enum, ''] } : { ...kept, nullable: true };
}
