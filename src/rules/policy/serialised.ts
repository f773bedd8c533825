import { canonicalQuantity } from '../../kube/admission/canonical-quantity.ts';
import { isAlwaysThere, omitsZero } from '../../kube/zero-values.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../../model/json.ts';
import type { ObjectSchema, Schema } from '../../schema/schema.ts';

/** A decoded value of a built-in type, as the server hands it to an expression. */
export function serialised(value: JsonObject, { name, fields }: ObjectSchema): JsonObject {
  const members: Record<string, Json> = {};
  for (const [key, { schema }] of fields) {
    const member = ownValue(value, key) ?? null;
    if (member !== null && !isOmitted(member, schema, name, key)) members[key] = converted(member, schema);
    else if (isAlwaysThere(name, key, schema.type)) members[key] = zeroOf(schema);
  }
  return members;
}

function isOmitted(value: Json, schema: Schema, type: string, field: string): boolean {
  if (schema.type === 'list' || schema.type === 'map')
    return Object.keys(value ?? {}).length === 0 && !isAlwaysThere(type, field, schema.type);
  return (value === '' || value === 0 || value === false) && omitsZero(type, field, value);
}

function zeroOf(schema: Schema): Json {
  if (schema.type === 'object') return serialised({}, schema);
  return schema.type === 'string' ? '' : null;
}

function converted(value: Json, schema: Schema): Json {
  if (schema.type === 'quantity') return canonicalQuantity(String(value));
  if (schema.type === 'list' && isJsonArray(value)) return value.map((item) => converted(item, schema.items));
  if (!isJsonObject(value)) return value;
  if (schema.type === 'object') return serialised(value, schema);
  if (schema.type !== 'map') return value;
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, converted(entry, schema.values)]));
}
