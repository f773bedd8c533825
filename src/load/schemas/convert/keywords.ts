import { isJsonArray, isJsonObject, type Json, type JsonObject, scalarText } from '../../../model/json.ts';

type Test = (value: Json) => boolean;

const isText = (value: Json | undefined): value is string => typeof value === 'string';
const isNumber: Test = (value) => typeof value === 'number';
const isFlag: Test = (value) => typeof value === 'boolean';
const isTextList: Test = (value) => isJsonArray(value) && value.every(isText);
const isRule: Test = (rule) =>
  isJsonObject(rule) &&
  isText(rule.rule) &&
  Object.entries(rule).every(([key, value]) => (key === 'optionalOldSelf' ? isFlag(value) : isText(value)));

/** The keywords that mean to the API server what they mean in JSON Schema, and the values that do. */
const LIMITS: ReadonlyMap<string, Test> = new Map<string, Test>([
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

const EXTENSIONS: ReadonlyMap<string, Test> = new Map<string, Test>([
  ['x-kubernetes-embedded-resource', isFlag],
  ['x-kubernetes-list-map-keys', isTextList],
  ['x-kubernetes-list-type', isText],
  ['x-kubernetes-map-type', isText],
  ['x-kubernetes-validations', (value) => isJsonArray(value) && value.every(isRule)],
]);

const TYPES: readonly string[] = ['array', 'boolean', 'integer', 'number', 'object', 'string'];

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

export function objectsIn(list: Json | undefined): JsonObject[] {
  return isJsonArray(list) ? list.filter(isJsonObject) : [];
}
