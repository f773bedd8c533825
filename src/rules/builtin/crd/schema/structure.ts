import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import { formatPath } from '../../../../model/path.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkAlternatives, checkAlternativesDeclared } from './alternatives.ts';
import { checkDefault } from './defaults.ts';
import { checkKeywords, subschema } from './keywords.ts';
import { checkListType, checkMapType } from './merge-types.ts';
import { type CrdSchemaPosition, intoItems, intoMapValues, intoProperty, ROOT } from './position.ts';
import { intercepted } from './reports.ts';
import { checkEmbeddedResource, checkRoot, checkRootWithStatus } from './resources.ts';
import { checkType } from './types.ts';
import { checkValidations } from './validations.ts';

/** `status` is the version's status subresource. */
export function checkRootSchema(root: Field<JSONSchemaProps>, status: Field<unknown>, context: Context): void {
  let faults = 0;
  const blamedTypes = new Set<string>();
  const counting = intercepted(context, (field) => {
    faults++;
    if (field.key === 'type') blamedTypes.add(formatPath(field.path));
    return field;
  });

  function visit(schema: Field<JSONSchemaProps>, position: CrdSchemaPosition): void {
    const earlierFaults = faults;
    checkSchema(schema, position, counting);
    // What follows from a type is moot once this schema, or the one around it, has asked for another.
    const isMistyped = blamedTypes.size > 0 && blamedTypes.has(formatPath(schema.at('type').path));
    if (!isMistyped) checkType(schema, counting);
    if (position.isRoot && status.isSet) checkRootWithStatus(schema, status, counting);
    for (const property of schema.at('properties').entries())
      visit(property, intoProperty(position, schema, property.key));
    const items = subschema(schema, 'items');
    if (items.isSet) visit(items, intoItems(position));
    const values = subschema(schema, 'additionalProperties');
    if (values.isSet) visit(values, intoMapValues(position));
    // A default cannot be held to a schema that is wrong itself.
    if (!isMistyped && faults === earlierFaults) checkDefault(schema, position, counting);
  }

  visit(root, ROOT);
  checkAlternativesDeclared(root, context);
}

function checkSchema(schema: Field<JSONSchemaProps>, position: CrdSchemaPosition, context: Context): void {
  checkKeywords(schema, context);
  if (position.isRoot) checkRoot(schema, context);
  if (schema.value?.['x-kubernetes-embedded-resource']) checkEmbeddedResource(schema, position, context);
  checkMapType(schema, context);
  checkListType(schema, context);
  checkAlternatives(schema, context);
  checkValidations(schema, context);
}
