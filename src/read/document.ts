import { isJsonArray, isJsonObject, type Json, type JsonObject, parseJson } from '../model/json.ts';
import { valueAt } from '../model/path.ts';
import { kindKey } from '../model/resource.ts';
import { readDocuments } from '../yaml/read.ts';

/** A schema or an OpenAPI document, in JSON or YAML. Undefined where the text holds no map. */
export function parseDocument(text: string): JsonObject | undefined {
  const value = /^\s*\{/.test(text) ? parseJson(text) : readDocuments('', text)[0]?.value;
  return isJsonObject(value) ? value : undefined;
}

/** The kinds that a schema says it is for, by `kindKey`. */
export function declaredKinds(schema: Json): string[] {
  const declared = valueAt(schema, ['x-kubernetes-group-version-kind']);
  return (isJsonArray(declared) ? declared : []).filter(isJsonObject).flatMap(({ group, version, kind }) => {
    if (typeof group !== 'string' || typeof version !== 'string' || typeof kind !== 'string') return [];
    return kindKey({ apiVersion: group ? `${group}/${version}` : version, kind });
  });
}
