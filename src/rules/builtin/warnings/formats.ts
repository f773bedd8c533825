import type { CustomResourceDefinition, JSONSchemaProps } from '../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { formatOf } from '../../../schema/custom/node.ts';
import { named } from '../../checks/describe.ts';
import { kind } from '../../selectors.ts';
import { subschema } from '../crd/schema/keywords.ts';

export const unknownFormat: Rule<CustomResourceDefinition> = defineRule<CustomResourceDefinition>({
  id: 'builtin/unknown-format',
  severity: 'warning',
  summary: "A string's `format` in a CRD that the server does not know, and so does not enforce.",
  details: `The server knows formats such as \`date-time\`, \`uri\`, \`ipv4\` and \`uuid\`. It takes any string for a format that it does
not know, such as \`url\`. Formats of numbers, such as \`int32\`, are not reported.`,
  upstream: 'apiextensions-apiserver: pkg/apiserver/validation, GetUnrecognizedFormats',
  on: kind('apiextensions.k8s.io/v1/CustomResourceDefinition'),
  check(definition, context): void {
    for (const version of definition.at('spec').at('versions').items())
      checkFormats(version.at('schema').at('openAPIV3Schema'), context);
  },
});

function checkFormats(schema: Field<JSONSchemaProps>, context: Context): void {
  if (!schema.value) return;
  const { type, format } = schema.value;
  if (type === 'string' && format && !formatOf(schema.value, { minor: context.minor, isDefault: false })) {
    const field = schema.at('format');
    const help = 'Use a format that it knows, such as "date-time" or "uri", or use a pattern.';
    context.report.unsupported(
      field,
      `the server does not know ${named(field, 'the format')}, and takes any string`,
      help,
    );
  }
  const members = [subschema(schema, 'items'), subschema(schema, 'additionalProperties')];
  for (const member of [...schema.at('properties').entries(), ...members]) checkFormats(member, context);
}
