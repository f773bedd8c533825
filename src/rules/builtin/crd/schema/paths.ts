import type { JSONSchemaProps } from '../../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { nearest } from '../../../../model/spelling.ts';
import { quote } from '../../../../model/wording.ts';
import { hasProperties } from '../../../../schema/custom/node.ts';
import { parseFieldPath } from '../../../../schema/custom/rule-findings.ts';
import { named } from '../../../checks/describe.ts';
import { subschema } from './keywords.ts';

/** The schema that a path such as `.spec.size` leads to. Where it leads to none, that is reported. */
export function followPath(
  path: Field<string>,
  from: Field<JSONSchemaProps>,
  allowsBrackets: boolean,
  { report }: Context,
): Field<JSONSchemaProps> | undefined {
  const keys = parseFieldPath(path.value ?? '', allowsBrackets);
  if ('fault' in keys) {
    const help = `Write it as ".a.b"${allowsBrackets ? `, or as ".a['b.c']" for a key with a dot` : ''}, with no list indexes.`;
    report.invalid(path, `${named(path)} ${keys.fault}`, help);
    return undefined;
  }
  let schema = from;
  for (const key of keys) {
    const properties = schema.at('properties');
    const isMap = !hasProperties(schema.value ?? {}) && schema.at('additionalProperties').isSet;
    schema = isMap ? subschema(schema, 'additionalProperties').or({}) : properties.at(key);
    if (schema.isSet) continue;
    const meant = nearest(key, Object.keys(properties.value ?? {}));
    const help = meant ? `Did you mean ${quote(meant)}?` : 'Correct the path, or add the field to the schema.';
    report.invalid(path, `${named(path)} names the field ${quote(key)}, which the schema lacks`, help, {
      field: schema,
      message: 'it is not among these properties',
    });
    return undefined;
  }
  return schema;
}
