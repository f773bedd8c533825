import { isJsonArray, type Json, type JsonObject } from '../../../model/json.ts';

/** Who wrote a schema, which decides how far it can be believed. `go-types` are those of an aggregated API. */
export type Dialect = 'json-schema' | 'crd-in-v2' | 'crd-in-v3' | 'go-types';

/** The keywords that would refuse objects which the server takes. */
const UNRELIABLE: Readonly<Record<Dialect, readonly string[]>> = {
  'json-schema': [],
  // A cluster strips the defaults from version 2, and these may rely on one.
  'crd-in-v2': ['required', 'minProperties', 'x-kubernetes-validations', 'allOf'],
  'crd-in-v3': [],
  // Such a server validates in code. Its schema gives zero values as defaults, and the rest as good intentions.
  'go-types': ['required', 'default', 'format', 'x-kubernetes-list-type', 'x-kubernetes-list-map-keys'],
};

/** One converted schema, less what its dialect cannot vouch for. */
export function believable(schema: JsonObject, dialect: Dialect): JsonObject {
  const doubted = UNRELIABLE[dialect];
  if (doubted.length === 0) return schema;
  const kept: Record<string, Json> = Object.fromEntries(
    Object.entries(schema).filter(([key]) => !doubted.includes(key)),
  );
  if (dialect !== 'go-types') return kept;
  // Go cannot tell an empty string or a null from an absent value.
  return isJsonArray(kept.enum) ? { ...kept, enum: [...kept.enum, ''] } : { ...kept, nullable: true };
}
