import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../../model/json.ts';
import { isLimit, offersIntOrString } from './keywords.ts';
import { propertiesOf } from './references.ts';

const REMARKS: readonly string[] = ['description', 'title'];
const DEEPEST = 20;

/**
 * What `oneOf`, `anyOf` and `not` ask of a value. Converting a branch can make it allow more, which is safe in `anyOf`
 * alone: `oneOf` would then find two that fit, and `not` would refuse more. So only exact branches keep those two.
 */
export function alternativesOf(schema: JsonObject, owner: JsonObject, loosely: (branch: Json) => Json): JsonObject[] {
  if (offersIntOrString(schema)) return [];
  // Where the fields are listed outside the branches, as in a CRD, it was a converter that closed the branches.
  const isConverted = isJsonObject(owner.properties);
  const exactly = (branch: Json): Json | undefined => exactBranch(branch, isConverted, 0);
  const { oneOf, anyOf, not } = schema;
  const demands: JsonObject[] = [];
  if (isJsonArray(anyOf)) demands.push({ anyOf: anyOf.map(loosely) });
  if (isJsonArray(oneOf)) {
    const exact = allDefined(oneOf.map(exactly));
    demands.push(exact ? { oneOf: exact } : { anyOf: oneOf.map(loosely) });
  }
  const excluded = not === undefined ? undefined : exactly(not);
  return excluded === undefined ? demands : [...demands, { not: excluded }];
}

function exactBranch(branch: Json, isConverted: boolean, depth: number): Json | undefined {
  if (!isJsonObject(branch) || depth > DEEPEST) return undefined;
  const inner = (schema: Json): Json | undefined => exactBranch(schema, isConverted, depth + 1);
  const exactValue = (key: string, value: Json): Json | undefined => {
    if (key === 'not' || key === 'items') return inner(value);
    if (key === 'properties') return mapExactly(Object.entries(propertiesOf(branch)), (_, schema) => inner(schema));
    if (['allOf', 'anyOf', 'oneOf'].includes(key)) return isJsonArray(value) ? allDefined(value.map(inner)) : undefined;
    return isLimit(key, value) ? value : undefined;
  };
  const isIdle = (key: string, value: Json): boolean =>
    REMARKS.includes(key) || (isConverted && key === 'additionalProperties' && value === false);
  return mapExactly(
    Object.entries(branch).filter(([key, value]) => !isIdle(key, value)),
    exactValue,
  );
}

function mapExactly(
  entries: readonly (readonly [string, Json])[],
  convert: (key: string, value: Json) => Json | undefined,
): JsonObject | undefined {
  const converted = entries.map(([key, value]) => {
    const result = convert(key, value);
    return result === undefined ? undefined : ([key, result] as const);
  });
  const all = allDefined(converted);
  return all && Object.fromEntries(all);
}

function allDefined<T>(values: readonly (T | undefined)[]): T[] | undefined {
  const defined = values.filter((value) => value !== undefined);
  return defined.length === values.length ? defined : undefined;
}
