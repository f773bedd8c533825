import { isJsonObject, isSameJson, type Json, type JsonObject, ownValue, setOwnValue } from '../../model/json.ts';

/**
 * The old object as an apply meets it: what its file wrote, and the defaults that it got then, wherever the new file
 * writes over them. A default that neither file writes stays as it is, so it is left for the new schema to fill in on
 * both sides.
 */
export function metByApply(written: JsonObject, stored: Json | undefined, next: JsonObject): JsonObject {
  if (!isJsonObject(stored)) return written;
  const copy: Record<string, Json> = { ...written };
  for (const [key, after] of Object.entries(next)) {
    const [before, held] = [ownValue(written, key), ownValue(stored, key)];
    if (held === undefined || isSameJson(before, after)) continue;
    setOwnValue(copy, key, isJsonObject(after) && isJsonObject(held) ? metByApply(asMap(before), held, after) : held);
  }
  return copy;
}

function asMap(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}
