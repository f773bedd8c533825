import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context, RelatedField } from '../../../../model/rule.ts';
import { quote } from '../../../../model/wording.ts';
import { named, shown } from '../../../checks/describe.ts';
import { checkEnum } from '../../../checks/strings.ts';
import { subschema } from './keywords.ts';

const TYPES: readonly string[] = ['object', 'array', 'string', 'integer', 'number', 'boolean'];

/** A structural schema says of every value what type it has. */
export function checkType(schema: Field<JSONSchemaProps>, context: Context): void {
  const type = schema.at('type');
  const intOrString = schema.at('x-kubernetes-int-or-string');
  if (type.value === 'null') {
    context.report.unsupported(type, `${named(type)} is not supported`, 'Name another type, and set "nullable: true".');
  } else if (type.value) {
    checkEnum(type, TYPES, context);
  } else if (!intOrString.value && !schema.at('x-kubernetes-preserve-unknown-fields').isSet && !schema.value?.$ref) {
    const help = 'Set type. For a value of any type, set "x-kubernetes-preserve-unknown-fields: true" instead.';
    context.report.required(type, `the schema of ${quote(schema.key)} has no type`, help);
  }
  if (type.value === 'array' && !subschema(schema, 'items').isSet) {
    const related = { field: type, message: 'the type' };
    context.report.required(
      schema.at('items'),
      'an array needs a schema for its items',
      'Set items, with a type.',
      related,
    );
  }
  if (intOrString.value) checkIntOrString(schema, context);
}

/** Returns whether the schema has the type that `subject` must have. */
export function checkTypeIs(
  schema: Field<JSONSchemaProps>,
  expected: string,
  subject: string,
  { report }: Context,
  related?: RelatedField,
): boolean {
  const type = schema.at('type');
  if (type.value === expected) return true;
  const message = `${subject} must have type ${quote(expected)}`;
  const help = `Set type to ${quote(expected)}${related ? `, or remove ${related.field.key}` : ''}.`;
  if (type.value) report.invalid(type, `${message}, not ${shown(type)}`, help, related);
  else report.required(type, message, help, related);
  return false;
}

function checkIntOrString(schema: Field<JSONSchemaProps>, { report }: Context): void {
  const field = schema.at('x-kubernetes-int-or-string');
  for (const key of ['x-kubernetes-preserve-unknown-fields', 'x-kubernetes-embedded-resource'] as const) {
    if (!schema.at(key).value) continue;
    report.invalid(schema.at(key), `${key} cannot be true together with ${field.key}`, 'Keep only one of them.', {
      field,
      message: `${field.key} is set here`,
    });
  }
}
