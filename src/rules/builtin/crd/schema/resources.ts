import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { quote } from '../../../../model/wording.ts';
import { hasProperties } from '../../../../schema/custom/node.ts';
import { effectiveKeywords, givenKeywords } from './keywords.ts';
import type { CrdSchemaPosition } from './position.ts';
import { checkTypeIs } from './types.ts';

/** Keywords that could tie `status` to the rest of the object, which the subresource validates apart. */
const NOT_WITH_STATUS: ReadonlySet<string> = new Set<keyof JSONSchemaProps>([
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'default',
  'enum',
  'minProperties',
  'maxProperties',
  'definitions',
  'patternProperties',
  'x-kubernetes-embedded-resource',
  'x-kubernetes-int-or-string',
  'x-kubernetes-list-map-keys',
  'x-kubernetes-map-type',
]);

const RESOURCE_TYPES = [
  ['apiVersion', 'string'],
  ['kind', 'string'],
  ['metadata', 'object'],
] as const;

const METADATA_HELP = 'Remove it: the server knows metadata, and lets a schema restrict only name and generateName.';

export function checkRoot(root: Field<JSONSchemaProps>, context: Context): void {
  const isUntyped = root.value?.['x-kubernetes-preserve-unknown-fields'] || root.value?.['x-kubernetes-int-or-string'];
  if (root.value?.type || !isUntyped) checkTypeIs(root, 'object', 'the root of the schema', context);
  if (root.value?.nullable) context.report.forbidden(root.at('nullable'), 'the root cannot be nullable', 'Remove it.');
  checkResource(root, 'the root', context);
  checkOwnMetadata(root.at('properties').at('metadata'), context);
}

export function checkRootWithStatus(root: Field<JSONSchemaProps>, status: Field<unknown>, { report }: Context): void {
  for (const keyword of givenKeywords(root).filter(({ key }) => NOT_WITH_STATUS.has(key))) {
    report.forbidden(
      keyword,
      `${keyword.key} cannot be at the root of a version that has the status subresource`,
      'Move it into the schema of a property such as spec, or say it with a rule in x-kubernetes-validations.',
      { field: status, message: 'the status subresource' },
    );
  }
}

export function checkEmbeddedResource(
  schema: Field<JSONSchemaProps>,
  position: CrdSchemaPosition,
  context: Context,
): void {
  const marker = schema.at('x-kubernetes-embedded-resource');
  const related = { field: marker, message: 'it is marked as one here' };
  if (position.metaPath) {
    context.report.forbidden(marker, `a resource cannot be embedded in ${position.metaPath[0]}`, 'Remove it.');
    return;
  }
  if (!checkTypeIs(schema, 'object', 'an embedded resource', context, related)) return;
  checkResource(schema, 'an embedded resource', context);
  const isDescribed =
    hasProperties(schema.value ?? {}) ||
    schema.at('x-kubernetes-preserve-unknown-fields').isSet ||
    schema.at('additionalProperties').isSet;
  if (!isDescribed) {
    const help = 'List its properties, or set "x-kubernetes-preserve-unknown-fields: true".';
    context.report.required(schema.at('properties'), 'an embedded resource needs properties', help, related);
  }
}

function checkResource(schema: Field<JSONSchemaProps>, noun: string, context: Context): void {
  const additional = schema.at('additionalProperties');
  if (additional.isSet) {
    const help = 'Remove it. To keep unknown fields, set "x-kubernetes-preserve-unknown-fields: true".';
    context.report.forbidden(additional, `${noun} cannot have additionalProperties`, help);
  }
  for (const [key, type] of RESOURCE_TYPES) {
    const property = schema.at('properties').at(key);
    if (property.isSet) checkTypeIs(property, type, `the ${key} of a resource`, context);
  }
}

function checkOwnMetadata(metadata: Field<JSONSchemaProps>, { report }: Context): void {
  for (const keyword of effectiveKeywords(metadata)) {
    if (keyword.key === 'type' || keyword.key === 'properties') continue;
    report.forbidden(keyword, `the schema of the object's own metadata cannot have ${keyword.key}`, METADATA_HELP);
  }
  for (const property of metadata.at('properties').entries()) {
    if (property.key === 'name' || property.key === 'generateName') continue;
    const message = `the schema of the object's own metadata cannot describe ${quote(property.key)}`;
    report.forbidden(property.asKey(), message, METADATA_HELP);
  }
}
