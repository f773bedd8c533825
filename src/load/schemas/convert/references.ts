import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue, setOwnValue } from '../../../model/json.ts';
import { pointerStep } from '../../../model/path.ts';
import { objectsIn } from './keywords.ts';

/** The server takes a number for a quantity, whatever its document says. */
const QUANTITY: JsonObject = { type: ['number', 'string'] };
const MOST_PARTS = 100;

/** What a `$ref` points to. One that leaves the document is not followed, and allows anything. */
function targetOf(reference: string, document: JsonObject): Json | undefined {
  if (reference.endsWith('.api.resource.Quantity')) return QUANTITY;
  if (reference !== '#' && !reference.startsWith('#/')) return undefined;
  let target: Json | undefined = document;
  for (const written of reference.split('/').slice(1)) {
    const step = pointerStep(written);
    if (isJsonArray(target)) target = target[Number(step)];
    else target = isJsonObject(target) ? ownValue(target, step) : undefined;
  }
  return target;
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
