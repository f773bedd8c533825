import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import { isSchema } from '../../../../kube/json-schema.ts';
import { compilePattern } from '../../../../kube/regex.ts';
import type { Field } from '../../../../model/field.ts';
import { isJsonArray } from '../../../../model/json.ts';
import type { Context } from '../../../../model/rule.ts';
import { hasProperties } from '../../../../schema/custom/node.ts';
import { named } from '../../../checks/describe.ts';

/** Keywords that Go holds by pointer, so that `false` and `""` count as values. */
const HELD_BY_POINTER: ReadonlySet<string> = new Set<keyof JSONSchemaProps>([
  '$ref',
  'additionalItems',
  'additionalProperties',
  'default',
  'x-kubernetes-list-type',
  'x-kubernetes-map-type',
  'x-kubernetes-preserve-unknown-fields',
]);

const DOCUMENTATION: ReadonlySet<string> = new Set<keyof JSONSchemaProps>(['example', 'externalDocs']);
const VOID_IF_EMPTY: ReadonlySet<string> = new Set<keyof JSONSchemaProps>([
  'allOf',
  'anyOf',
  'oneOf',
  'enum',
  'definitions',
  'patternProperties',
]);

const INLINE = 'Write each schema out in full where it is used.';
const UNSUPPORTED: ReadonlyMap<string, string> = new Map<keyof JSONSchemaProps, string>([
  ['$ref', INLINE],
  ['$schema', 'Remove it.'],
  ['additionalItems', 'Remove it: "items" describes every item.'],
  ['definitions', INLINE],
  ['dependencies', 'Say it with a rule in x-kubernetes-validations.'],
  ['id', 'Remove it.'],
  ['patternProperties', 'Use additionalProperties, and check the keys with a rule in x-kubernetes-validations.'],
  ['uniqueItems', 'Use "x-kubernetes-list-type: set" instead.'],
]);

const RESTRICTED: ReadonlySet<string> = new Set([
  ...UNSUPPORTED.keys(),
  'items',
  'x-kubernetes-preserve-unknown-fields',
]);

/** Lookahead, lookbehind and back-references. */
const BEYOND_RE2 = /\(\?<?[=!]|\\[1-9]/;

/** The keywords to which the server sees a value given. An empty list or map is one. */
export function givenKeywords(schema: Field<JSONSchemaProps>): Field<unknown>[] {
  return schema
    .entries<unknown>()
    .filter(({ key, value }) => HELD_BY_POINTER.has(key) || (value !== '' && value !== false));
}

/** The given keywords, less those that the server leaves out when it works out a schema's structure. */
export function effectiveKeywords(schema: Field<JSONSchemaProps>): Field<unknown>[] {
  return givenKeywords(schema).filter(
    (keyword) => !DOCUMENTATION.has(keyword.key) && !(VOID_IF_EMPTY.has(keyword.key) && isEmpty(keyword)),
  );
}

export function isEmpty({ value }: Field<unknown>): boolean {
  return typeof value === 'object' && Object.keys(value ?? {}).length === 0;
}

/** Unset where the keyword holds something other than one schema. */
export function subschema(
  schema: Field<JSONSchemaProps>,
  keyword: 'items' | 'additionalProperties',
): Field<JSONSchemaProps> {
  const field = schema.at(keyword);
  return field.with(isSchema(field.value) ? field.value : undefined);
}

/** What holds for every schema, wherever it stands. */
export function checkKeywords(schema: Field<JSONSchemaProps>, context: Context): void {
  // Nearly every schema has none of these.
  if (Object.keys(schema.value ?? {}).some((key) => RESTRICTED.has(key)))
    for (const keyword of effectiveKeywords(schema)) checkSupported(keyword, context);
  checkPattern(schema.at('pattern'), context);
  checkAdditionalProperties(schema, context);
}

function checkSupported(keyword: Field<unknown>, { report }: Context): void {
  const { key, value } = keyword;
  const help = UNSUPPORTED.get(key);
  if (help) report.forbidden(keyword, `${key} is not supported in a definition's schema`, help);
  if (key === 'items' && isJsonArray(value) && value.length > 0) {
    report.forbidden(keyword, 'items is a list of schemas', 'Write one schema for all items, with no "- " before it.');
  }
  if (key === 'x-kubernetes-preserve-unknown-fields' && value === false) {
    report.invalid(keyword, `${key} cannot be false`, 'Remove it: unknown fields are dropped unless it is true.');
  }
}

function checkPattern(pattern: Field<string>, { report }: Context): void {
  if (!pattern.value) return;
  const compiled = compilePattern(pattern.value);
  if (!('fault' in compiled)) return;
  const help = BEYOND_RE2.test(pattern.value)
    ? 'RE2 has no lookahead, lookbehind or back-references: use "not", or a rule in x-kubernetes-validations.'
    : 'Correct it by the RE2 syntax, which Go uses.';
  report.invalid(pattern, `${named(pattern)} does not compile: ${compiled.fault}`, help);
}

function checkAdditionalProperties(schema: Field<JSONSchemaProps>, { report }: Context): void {
  const additional = schema.at('additionalProperties');
  if (!additional.isSet || additional.value === true || !hasProperties(schema.value ?? {})) return;
  const help =
    additional.value === false
      ? 'Remove it: fields that are not among the properties are never stored.'
      : 'Keep properties for fixed keys, or additionalProperties for a map.';
  report.forbidden(additional, 'additionalProperties cannot be set together with properties', help, {
    field: schema.at('properties'),
    message: 'properties is set here',
  });
}
