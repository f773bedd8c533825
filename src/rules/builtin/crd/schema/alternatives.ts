import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { quote } from '../../../../model/wording.ts';
import { checkKeywords, effectiveKeywords, isEmpty, subschema } from './keywords.ts';

// The entries of allOf, anyOf, oneOf and not may constrain a value, but may not say what it is.

const STRUCTURAL: ReadonlySet<string> = new Set<keyof JSONSchemaProps>([
  'type',
  'title',
  'description',
  'default',
  'nullable',
  'additionalProperties',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-int-or-string',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-list-type',
  'x-kubernetes-map-type',
  'x-kubernetes-preserve-unknown-fields',
  'x-kubernetes-validations',
]);

const INT_OR_STRING: readonly string[] = ['integer', 'string'];

/** The release from which an alternative may have `additionalProperties: false`. */
const CLOSED_SINCE = 31;

export function checkAlternatives(schema: Field<JSONSchemaProps>, context: Context): void {
  const exempt = new Set([schema, ...schema.at('allOf').items().slice(0, 1)].flatMap(intOrStringEntries));
  for (const alternative of alternativesOf(schema)) checkAlternative(alternative, exempt, context);
}

/** Each field that the root's alternatives mention must be described outside them. Deeper down the server does not look. */
export function checkAlternativesDeclared(root: Field<JSONSchemaProps>, context: Context): void {
  for (const alternative of alternativesOf(root)) checkDeclared(alternative, root, context);
}

function alternativesOf(schema: Field<JSONSchemaProps>): Field<JSONSchemaProps>[] {
  const listed = (['allOf', 'anyOf', 'oneOf'] as const).flatMap((key) => schema.at(key).items());
  return schema.value?.not ? [...listed, schema.at('not')] : listed;
}

/**
 * The one way in which alternatives may have types is `anyOf: [{type: integer}, {type: string}]`, exactly. Where one of
 * the two has another type, only that one is at fault.
 */
function intOrStringEntries(schema: Field<JSONSchemaProps>): JSONSchemaProps[] {
  const entries = schema.value?.anyOf ?? [];
  const isTypedPair = entries.length === 2 && entries.every(({ type }) => type);
  return isTypedPair ? entries.filter(({ type }, index) => type === INT_OR_STRING[index]) : [];
}

function checkAlternative(schema: Field<JSONSchemaProps>, exempt: ReadonlySet<unknown>, context: Context): void {
  checkKeywords(schema, context);
  if (exempt.has(schema.value)) {
    checkOnlyType(schema, context);
    return;
  }
  for (const keyword of effectiveKeywords(schema)) checkNotStructural(keyword, context);
  const properties = schema.at('properties');
  if (properties.at('metadata').isSet) {
    const message = 'a field named "metadata" cannot be constrained inside allOf, anyOf, oneOf or not';
    context.report.forbidden(properties.at('metadata').asKey(), message, 'Use a rule in x-kubernetes-validations.');
  }
  for (const nested of [...alternativesOf(schema), ...properties.entries(), subschema(schema, 'items')]) {
    if (nested.isSet) checkAlternative(nested, exempt, context);
  }
}

function checkOnlyType(entry: Field<JSONSchemaProps>, { report }: Context): void {
  for (const keyword of effectiveKeywords(entry)) {
    if (keyword.key === 'type' || (keyword.key === 'additionalProperties' && keyword.value === false)) continue;
    const message = `${keyword.key} cannot stand beside the type in the anyOf of an integer or a string`;
    report.forbidden(keyword, message, 'Move it up, beside x-kubernetes-int-or-string.');
  }
}

function checkNotStructural(keyword: Field<unknown>, { report, minor }: Context): void {
  const { key, value } = keyword;
  if (!STRUCTURAL.has(key)) return;
  if ((key === 'x-kubernetes-list-map-keys' || key === 'x-kubernetes-validations') && isEmpty(keyword)) return;
  const isClosed = key === 'additionalProperties' && value === false;
  if (isClosed && minor >= CLOSED_SINCE) return;
  const help = isClosed ? `Remove it: only 1.${CLOSED_SINCE} and later allow it to be false.` : structuralHelp(key);
  report.forbidden(keyword, `${key} cannot be set inside allOf, anyOf, oneOf or not`, help);
}

function structuralHelp(keyword: string): string {
  return keyword === 'type'
    ? 'Set the type outside. The only exception is "anyOf: [{type: integer}, {type: string}]", in that order.'
    : 'Move it to the schema of the same field outside.';
}

function checkDeclared(alternative: Field<JSONSchemaProps>, declared: Field<JSONSchemaProps>, context: Context): void {
  if (!alternative.isSet) return;
  if (!declared.isSet) {
    context.report.required(
      alternative.asKey(),
      `${quote(alternative.key)} is described only inside allOf, anyOf, oneOf or not`,
      'Describe it outside too, with its type.',
      { field: declared, message: 'it is missing here' },
    );
    return;
  }
  for (const nested of alternativesOf(alternative)) checkDeclared(nested, declared, context);
  checkDeclared(subschema(alternative, 'items'), subschema(declared, 'items'), context);
  for (const property of alternative.at('properties').entries()) {
    checkDeclared(property, declared.at('properties').at(property.key), context);
  }
}
