import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, setOwnValue } from '../../model/json.ts';
import { itemSchema, memberSchema } from './props.ts';

/**
 * The value with its schema's defaults filled in. A null that the schema does not allow counts as absent, except that
 * in a list it keeps its place. The result shares parts with the value and the schema, and changes neither.
 */
export function withDefaults(value: Json, schema: JSONSchemaProps | undefined): Json {
  if (!schema) return value;
  const given = value === null && !schema.nullable ? (schema.default ?? null) : value;
  if (isJsonArray(given)) return given.map((item) => withDefaults(item, itemSchema(schema)));
  return isJsonObject(given) ? objectWithDefaults(given, schema) : given;
}

function objectWithDefaults(object: JsonObject, schema: JSONSchemaProps): JsonObject {
  const copy: Record<string, Json> = {};
  for (const [key, value] of Object.entries(object)) {
    const member = memberSchema(schema, key);
    const filled = withDefaults(value, member);
    if (filled !== null || !member || member.nullable) setOwnValue(copy, key, filled);
  }
  for (const [key, property] of Object.entries(schema.properties ?? {})) {
    if (property.default !== undefined && !Object.hasOwn(copy, key)) {
      setOwnValue(copy, key, withDefaults(property.default, property));
    }
  }
  return copy;
}
