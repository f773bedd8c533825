import type { Parsed } from '../fetch/downloader.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json, type JsonObject, ownValue } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import type { Resource } from '../model/resource.ts';
import {
  type Dialect,
  hasReference,
  isLimit,
  merged,
  offersIntOrString,
  ownKeywords,
  partsOf,
  propertiesOf,
  typeKeywords,
  withoutUnreliable,
} from './json-schema.ts';

const OPEN = 'x-kubernetes-preserve-unknown-fields';
const EMBEDDED = 'x-kubernetes-embedded-resource';
const ANYTHING: JsonObject = { [OPEN]: true };
const DEEPEST = 150;
const MOST_NODES = 200_000;
const MOST_REFERENCES = 10_000;
const ANNOTATIONS: readonly string[] = ['description', 'title'];
const DEEPEST_ALTERNATIVE = 21;

interface SchemaPosition {
  /** What the objects hold here. References may form a cycle, so they are unrolled only as far as there are values. */
  readonly values: readonly Json[];
  readonly depth: number;
  /** One reference past the values is still followed, since a misplaced field may belong there. */
  readonly isPastValues?: boolean;
  readonly isBranch?: boolean;
  /** Only the names and types of fields count. */
  readonly isShapeOnly?: boolean;
  readonly document: JsonObject;
  readonly dialect: Dialect;
  /** What the whole conversion may still visit. */
  readonly budget: { nodes: number; references: number };
}

/** A kind's schema in `document` as an `openAPIV3Schema`, which is whole as far as these objects reach. */
export function convertSchema(
  written: JsonObject,
  document: JsonObject,
  dialect: Dialect,
  objects: readonly Resource[],
): Parsed<JsonObject> {
  const resolved = (schema: Json = {}): JsonObject => (isJsonObject(schema) ? merged(partsOf(schema, document)) : {});
  const root = resolved(written);
  if (root.type !== 'object' && ![root.properties, root.oneOf, root.anyOf].some(Boolean)) {
    return { cause: 'it is not the schema of an object' };
  }
  const top = { document, dialect, depth: 0, budget: { nodes: MOST_NODES, references: MOST_REFERENCES } };
  const values = objects.map((object) => object.written);
  const { spec, status } = propertiesOf(root);
  const { [OPEN]: isOpen, required, ...schema } = convertNode(written, { ...top, values });
  // No schema tells whether `status` is a subresource, which the server drops before it validates.
  const statuses = values.flatMap((value) => (value.status === undefined ? [] : [value.status]));
  const statusShape = convertNode(status, { ...top, values: statuses, isShapeOnly: true });
  if (isSpent(top.budget)) return { cause: 'the schema is too large once its references are followed' };

  // The catalogue's converter closes every object but the root, which the server closes too.
  const wasLeftOpen =
    resolved(spec).additionalProperties === false &&
    [root.additionalProperties, root.patternProperties, root[OPEN]].every((keyword) => keyword === undefined);
  return {
    value: {
      ...schema,
      ...(isOpen && !wasLeftOpen && { [OPEN]: true }),
      type: 'object',
      properties: { ...propertiesOf(schema), metadata: metadataOf(schema), status: statusShape },
      required: isJsonArray(required) ? required.filter((key) => key !== 'status') : [],
    },
  };
}

/** The gate knows metadata itself, and a CRD can restrict only its names. */
function metadataOf(schema: JsonObject): JsonObject {
  const names = ['name', 'generateName'].flatMap((key) => {
    const name = valueAt(schema, ['properties', 'metadata', 'properties', key]);
    return name === undefined ? [] : [[key, name] as const];
  });
  return { type: 'object', properties: Object.fromEntries(names) };
}

/** Rewrites a schema in the terms of a CRD. What those cannot say is left out, so the result never allows less. */
function convertNode(written: Json | undefined, position: SchemaPosition): JsonObject {
  const { document, dialect, budget } = position;
  budget.nodes--;
  if (!isJsonObject(written) || position.depth > DEEPEST || isSpent(budget))
    return withoutUnreliable(ANYTHING, dialect);
  const parts = partsOf(written, document);
  const schema = merged(parts);
  const fallback = position.isBranch ? {} : defaultOf(schema, written);
  const isUnusedReference = hasReference(written) && position.values.length === 0;
  if (isUnusedReference && position.isPastValues) return withoutUnreliable({ ...ANYTHING, ...fallback }, dialect);
  if (hasReference(written)) budget.references--;

  const here = { ...position, depth: position.depth + 1, isPastValues: position.isPastValues || isUnusedReference };
  const type = typeKeywords(schema);
  const asBranch = (branch: Json): Json => convertNode(branch, { ...here, isBranch: true });
  const keywords = ownKeywords(schema);
  const demands = position.isShapeOnly ? [] : parts.flatMap((part) => alternativesOf(part, schema, asBranch));
  const converted = {
    ...type,
    ...(position.isShapeOnly ? { [EMBEDDED]: keywords[EMBEDDED] ?? false } : keywords),
    ...contentsOf(schema, type, here),
    ...fallback,
    ...(demands.length > 0 && { allOf: demands }),
    // Only the schema outside the branches has nulls dropped.
    ...(position.isBranch && { nullable: true }),
  };
  return withoutUnreliable(converted, dialect);
}

function contentsOf(schema: JsonObject, { type, ...typing }: JsonObject, position: SchemaPosition): JsonObject {
  const isUntyped = type === undefined && !typing['x-kubernetes-int-or-string'];
  const members = type === 'object' || isUntyped ? membersOf(schema, position) : {};
  if (type !== 'array' && !(isUntyped && schema.items !== undefined)) return members;
  const values = position.values.filter(isJsonArray).flat();
  return { ...members, items: convertNode(schema.prefixItems ? undefined : schema.items, { ...position, values }) };
}

function membersOf(schema: JsonObject, position: SchemaPosition): JsonObject {
  const objects = position.values.filter(isJsonObject);
  const fields = propertiesOf(schema);
  const converted = Object.entries(fields).map(([key, field]) => {
    const values = objects.map((object) => ownValue(object, key)).filter((value) => value !== undefined);
    return [key, convertNode(field, { ...position, values })] as const;
  });
  const properties = converted.length > 0 && { properties: Object.fromEntries(converted) };
  const { additionalProperties: others, patternProperties } = schema;
  if (isJsonObject(others) && !patternProperties) {
    const values = objects.flatMap((object) => Object.values(object));
    return { ...properties, additionalProperties: convertNode(others, { ...position, values }) };
  }
  // JSON Schema allows unlisted fields unless it says otherwise; a cluster's document lists all or none.
  const isClosed = others === false || (others === undefined && properties && position.dialect !== 'json-schema');
  // The catalogue's converter closes even the objects that keep unknown fields.
  const isOpen = !isClosed || schema[OPEN] === true || patternProperties !== undefined;
  return { ...properties, ...(isOpen && ANYTHING) };
}

function isSpent({ nodes, references }: SchemaPosition['budget']): boolean {
  return nodes < 0 || references < 0;
}

/** JSON Schema never validates a default, so some are zero values that would fail. */
function defaultOf({ default: value = null, enum: choices }: JsonObject, written: JsonObject): JsonObject {
  const isEmptyStruct = hasReference(written) && isSameJson(value, {});
  const isNoChoice = isJsonArray(choices) && !choices.some((choice) => isSameJson(choice, value));
  return value === null || isEmptyStruct || isNoChoice ? {} : { default: value };
}

/**
 * What `oneOf`, `anyOf` and `not` ask of a value. Converting a branch can make it allow more, which is safe in `anyOf`
 * alone: `oneOf` would then find two that fit, and `not` would refuse more. So only exact branches keep those two.
 */
function alternativesOf(schema: JsonObject, owner: JsonObject, loosely: (branch: Json) => Json): JsonObject[] {
  if (offersIntOrString(schema)) return [];
  // Where the fields are listed outside the branches, as in a CRD, it was a converter that closed the branches.
  const isConverted = isJsonObject(owner.properties);
  const { oneOf, anyOf, not } = schema;
  const demands: JsonObject[] = [];
  if (isJsonArray(anyOf)) demands.push({ anyOf: anyOf.map(loosely) });
  if (isJsonArray(oneOf)) demands.push(convertExactly({ oneOf }, isConverted) ?? { anyOf: oneOf.map(loosely) });
  const excluded = not !== undefined && convertExactly({ not }, isConverted);
  return excluded ? [...demands, excluded] : demands;
}

/** Undefined where a CRD cannot say all that the schema does. */
function convertExactly(root: JsonObject, isConverted: boolean): JsonObject | undefined {
  let isExact = true;
  const convert = (schema: Json, depth: number): JsonObject => {
    isExact &&= isJsonObject(schema) && depth <= DEEPEST_ALTERNATIVE;
    if (!isExact || !isJsonObject(schema)) return {};
    const inner = (part: Json): Json => convert(part, depth + 1);
    const converted = (key: string, value: Json): Json => {
      if (key === 'not' || key === 'items') return inner(value);
      if (key === 'properties')
        return Object.fromEntries(Object.entries(propertiesOf(schema)).map(([name, field]) => [name, inner(field)]));
      if (['allOf', 'anyOf', 'oneOf'].includes(key) && isJsonArray(value)) return value.map(inner);
      isExact &&= isLimit(key, value);
      return value;
    };
    const kept = Object.entries(schema).filter(
      ([key, value]) =>
        !ANNOTATIONS.includes(key) && !(isConverted && key === 'additionalProperties' && value === false),
    );
    return Object.fromEntries(kept.map(([key, value]) => [key, converted(key, value)]));
  };
  const exact = convert(root, 0);
  return isExact ? exact : undefined;
}
