import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { isSchema } from '../../kube/json-schema.ts';
import { type OpenApiFormat, openApiFormat } from '../../kube/openapi-formats.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isJsonArray, type Json, objectOrEmpty, ownValue } from '../../model/json.ts';

/** A value with its place and its schema. Where nothing describes the value, the schema is empty. */
export interface SchemaNode {
  /** Null also for a member that is absent. */
  readonly value: Json;
  readonly field: Field<unknown>;
  readonly schema: JSONSchemaProps;
  readonly parent?: SchemaNode;
}

const UNDESCRIBED: JSONSchemaProps = {};

/** The keys that every object has, whether or not its schema lists them. */
export const RESOURCE_KEYS: readonly string[] = ['apiVersion', 'kind', 'metadata'];

const resourceRoots = new WeakMap<JSONSchemaProps, JSONSchemaProps>();

/** The server reads a schema in one way for the schema's own defaults, and in another for objects. */
export interface ValidationMode {
  readonly minor: number;
  readonly isDefault: boolean;
}

export function rootNode(field: Field<Json>, schema: JSONSchemaProps): SchemaNode {
  return { value: field.value ?? null, field, schema };
}

export function memberNode(parent: SchemaNode, key: string): SchemaNode {
  const object = objectOrEmpty(parent.value);
  const schema = memberSchema(parent.schema, key) ?? UNDESCRIBED;
  return { value: ownValue(object, key) ?? null, field: parent.field.with(object).at(key), schema, parent };
}

export function membersOf(parent: SchemaNode): SchemaNode[] {
  return Object.keys(objectOrEmpty(parent.value)).map((key) => memberNode(parent, key));
}

export function itemNodes(parent: SchemaNode): SchemaNode[] {
  if (!isJsonArray(parent.value)) return [];
  const schema = itemSchema(parent.schema) ?? UNDESCRIBED;
  const items = parent.field.with(parent.value).items();
  return items.map((field) => ({ value: field.value ?? null, field, schema, parent }));
}

/** The node and the values in it, parents first, as deep as the schema goes. */
export function* nodesIn(node: SchemaNode): Generator<SchemaNode> {
  yield node;
  if (node.schema === UNDESCRIBED) return;
  for (const child of childNodes(node)) yield* nodesIn(child);
}

export function childNodes(node: SchemaNode): SchemaNode[] {
  return isJsonArray(node.value) ? itemNodes(node) : membersOf(node);
}

export function itemSchema({ items }: JSONSchemaProps): JSONSchemaProps | undefined {
  return isSchema(items) ? items : undefined;
}

export function propertySchema({ properties = {} }: JSONSchemaProps, key: string): JSONSchemaProps | undefined {
  return ownValue(properties, key);
}

/** The schema of the value under a key, be that a named property or an entry of a map. */
export function memberSchema(schema: JSONSchemaProps, key: string): JSONSchemaProps | undefined {
  const { additionalProperties } = schema;
  return propertySchema(schema, key) ?? (isSchema(additionalProperties) ? additionalProperties : undefined);
}

/** The schemas of the values directly inside. */
export function childSchemas({ items, additionalProperties, properties = {} }: JSONSchemaProps): JSONSchemaProps[] {
  return [items, additionalProperties, ...Object.values(properties)].filter(isSchema);
}

export function hasProperties({ properties = {} }: JSONSchemaProps): boolean {
  return Object.keys(properties).length > 0;
}

/** The root of a custom resource is an embedded resource in all but name. */
export function asResourceRoot(schema: JSONSchemaProps): JSONSchemaProps {
  // Each schema gets one copy, because what is derived from a schema is cached by its identity.
  return remembered(resourceRoots, schema, () => ({ ...schema, 'x-kubernetes-embedded-resource': true }));
}

/** The types that a value may have; none where any will do. */
export function typesOf(schema: JSONSchemaProps, { isDefault }: ValidationMode): readonly string[] {
  if (schema['x-kubernetes-int-or-string'] && !isDefault) return ['integer', 'string'];
  return schema.type ? [schema.type] : [];
}

/** Objects are held to a new format one release later than defaults, so that a cluster can roll back. */
export function formatOf({ format }: JSONSchemaProps, { minor, isDefault }: ValidationMode): OpenApiFormat | undefined {
  return format ? openApiFormat(format, isDefault ? minor : minor - 1) : undefined;
}

/** For an object, the server first erases the formats that it does not know. */
export function hasFormat(schema: JSONSchemaProps, mode: ValidationMode): boolean {
  return Boolean(mode.isDefault ? schema.format : formatOf(schema, mode));
}
