import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { isSchema } from '../../kube/json-schema.ts';
import { escapeProperty } from '../values/escaping.ts';
import { visibleProperties } from '../values/visible.ts';
import { BOOL, DYN, INT, STRING, type Type, typeNamed } from './types.ts';

/** The type of a value in a custom resource, with the schema that it comes from. */
export interface SchemaType extends Type {
  readonly params: readonly SchemaType[];
  readonly fields?: ReadonlyMap<string, SchemaType>;
  readonly schema: JSONSchemaProps;
}

const SCALARS: ReadonlyMap<string | undefined, Type> = new Map([
  ['boolean', BOOL],
  ['integer', INT],
  ['number', typeNamed('double')],
  ['string', STRING],
]);
const STRING_FORMATS: ReadonlyMap<string | undefined, Type> = new Map([
  ['byte', typeNamed('bytes')],
  ['duration', typeNamed('duration')],
  ['date', typeNamed('timestamp')],
  ['date-time', typeNamed('timestamp')],
]);

const KEY: SchemaType = { name: 'string', params: [], schema: { type: 'string', maxLength: 0 } };

const known = new WeakMap<JSONSchemaProps, SchemaType | undefined>();

/** Undefined for a value that expressions cannot see, since it has no type. */
export function schemaType(schema: JSONSchemaProps): SchemaType | undefined {
  if (!known.has(schema)) known.set(schema, convert(schema));
  return known.get(schema);
}

function convert(schema: JSONSchemaProps): SchemaType | undefined {
  const { type, format, items, additionalProperties: values } = schema;
  const simple = (plain: Type | undefined): SchemaType | undefined => plain && { name: plain.name, params: [], schema };
  if (schema['x-kubernetes-int-or-string']) return simple(DYN);
  if (type === 'array') {
    const item = isSchema(items) ? schemaType(items) : undefined;
    return item && { name: 'list', params: [item], schema };
  }
  if (type !== 'object') return simple((type === 'string' && STRING_FORMATS.get(format)) || SCALARS.get(type));
  if (isSchema(values)) {
    const value = schemaType(values);
    return value && { name: 'map', params: [KEY, value], schema };
  }
  const fields = new Map<string, SchemaType>();
  for (const [name, property] of Object.entries(visibleProperties(schema))) {
    const escaped = escapeProperty(name);
    const field = schemaType(property);
    if (escaped && field) fields.set(escaped, field);
  }
  return { name: 'object', params: [], fields, schema };
}
