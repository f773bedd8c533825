import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../model/field.ts';
import { isJsonArray, isJsonObject, type Json, ownValue } from '../../model/json.ts';
import { itemSchema, memberSchema } from './props.ts';

/** A value with its place and its schema. Where nothing describes the value, the schema is empty. */
export interface Node {
  /** Null also for a member that is absent. */
  readonly value: Json;
  readonly field: Field<unknown>;
  readonly schema: JSONSchemaProps;
  readonly parent?: Node;
}

const UNDESCRIBED: JSONSchemaProps = {};

export function rootNode(field: Field<Json>, schema: JSONSchemaProps): Node {
  return { value: field.value ?? null, field, schema };
}

export function memberOf(parent: Node, key: string): Node {
  const object = isJsonObject(parent.value) ? parent.value : {};
  const schema = memberSchema(parent.schema, key) ?? UNDESCRIBED;
  return { value: ownValue(object, key) ?? null, field: parent.field.with(object).at(key), schema, parent };
}

export function membersOf(parent: Node): Node[] {
  return isJsonObject(parent.value) ? Object.keys(parent.value).map((key) => memberOf(parent, key)) : [];
}

export function itemsOf(parent: Node): Node[] {
  if (!isJsonArray(parent.value)) return [];
  const schema = itemSchema(parent.schema) ?? UNDESCRIBED;
  const items = parent.field.with(parent.value).items();
  return items.map((field) => ({ value: field.value ?? null, field, schema, parent }));
}

/** The node and the values in it, parents first, as deep as the schema goes. */
export function* nodesIn(node: Node): Generator<Node> {
  yield node;
  if (node.schema === UNDESCRIBED) return;
  for (const child of isJsonArray(node.value) ? itemsOf(node) : membersOf(node)) yield* nodesIn(child);
}
