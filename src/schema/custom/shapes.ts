import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { isSchema } from '../../kube/json-schema.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Path } from '../../model/path.ts';
import { builtinSchema } from '../builtin-schemas.ts';
import { unknownFieldFinding } from '../field-findings.ts';
import type { FieldSchema, ObjectSchema, Schema } from '../schema.ts';
import { explainWrongType } from '../value-findings.ts';
import type { UnknownField, ValuePlace } from '../walk.ts';
import { itemSchema, RESOURCE_KEYS, type SchemaNode } from './node.ts';
import { isSecret, labelOf, type Violation } from './violation.ts';

// A CRD's schema is translated to a `Schema`, so that a typo gets the same words and suggestions in any kind.

const ANY: Schema = { type: 'any' };
const shapes = new WeakMap<JSONSchemaProps, Schema>();

export function wrongType(node: SchemaNode, expected: Schema = shapeOf(node.schema)): Violation {
  return wrongTypeAt({ ...placeOfNode(node), schema: expected }, node);
}

export function wrongTypeAt(place: ValuePlace, node: SchemaNode): Violation {
  return { type: 'wrong-type', reason: 'invalid', field: node.field, ...explainWrongType(place, isSecret(node)) };
}

/** `member` is what `owner` holds under a key that its schema lacks. */
export function unknownField(owner: SchemaNode, member: SchemaNode, minor: number, emptyKeyAbove?: string): Violation {
  const { field, value } = member;
  const shape = shapeOf(owner.schema);
  const name = owner.field.path.length > 0 ? labelOf(owner.field) : field.resource.id.kind;
  const schema: ObjectSchema = { type: 'object', name, fields: shape.type === 'object' ? shape.fields : new Map() };
  const place = { ...placeOfNode(owner), schema };
  const fault = { place, owner: schema, key: field.key, value, emptyKeyAbove, isIgnored: false };
  return unknownFieldAt({ type: 'unknown-field', ...fault }, field, minor);
}

export function unknownFieldAt(fault: UnknownField, field: Field<unknown>, minor: number): Violation {
  const { reason, message, help, intended, misplaced, remedy } = unknownFieldFinding(fault, field.resource, minor);
  return { type: 'unknown-field', reason, field: field.asKey(), message, help, intended, misplaced, remedy };
}

export function placeOfNode({ value, field, schema, parent }: SchemaNode): ValuePlace {
  const { path } = field;
  const above = parent ? placeOfNode(parent) : placeAbove(path);
  return { value, schema: shapeOf(schema), parent: above, step: path.at(-1) ?? '' };
}

/** Outside the value that is being checked, only the path is known. */
function placeAbove(path: Path): ValuePlace | undefined {
  if (path.length === 0) return undefined;
  const own = path.slice(0, -1);
  return { value: null, schema: ANY, parent: placeAbove(own), step: own.at(-1) ?? '' };
}

export function shapeOf(schema: JSONSchemaProps): Schema {
  return remembered(shapes, schema, () => translate(schema));
}

function translate(schema: JSONSchemaProps): Schema {
  if (schema['x-kubernetes-int-or-string'] && !schema.type) return { type: 'int-or-string' };
  switch (schema.type) {
    case 'string':
    case 'boolean':
    case 'number':
      return { type: schema.type };
    case 'integer':
      return { type: 'int64' };
    case 'array':
      return { type: 'list', items: shapeOf(itemSchema(schema) ?? {}) };
    case 'object':
      return isSchema(schema.additionalProperties)
        ? { type: 'map', values: shapeOf(schema.additionalProperties) }
        : { type: 'object', name: 'the object', fields: fieldsOf(schema) };
    default:
      return ANY;
  }
}

function fieldsOf(schema: JSONSchemaProps): Map<string, FieldSchema> {
  const isResource = schema['x-kubernetes-embedded-resource'];
  const implied = isResource ? RESOURCE_KEYS : [];
  return new Map([
    ...implied.map((key) => [key, { schema: ANY }] as const),
    ...Object.entries(schema.properties ?? {}).map(([key, member]) => [key, { schema: shapeOf(member) }] as const),
    ...(isResource ? [['metadata', { schema: builtinSchema('meta-v1.ObjectMeta') }] as const] : []),
  ]);
}
