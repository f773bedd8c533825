import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { isJsonObject, type Json } from '../../model/json.ts';
import { schemaOfKind } from '../../schema/builtin-schemas.ts';
import { itemSchema, memberSchema } from '../../schema/custom/node.ts';
import type { Schema } from '../../schema/schema.ts';
import type { InventoryEntry } from '../matches.ts';

/** What a built-in type or a CRD tells of a value. With neither, nothing is known of it. */
export interface Shape {
  readonly builtin?: Schema | undefined;
  readonly custom?: JSONSchemaProps | undefined;
  /** It is under a key of the user's choosing, which counts even with an empty value. */
  readonly isEntry?: boolean;
}

/** The built-in lists that have no merge key, and whose order still means nothing: by field, or by the items' type. */
const UNORDERED: ReadonlySet<string> = new Set(
  `verbs apiGroups apiVersions resources resourceNames nonResourceURLs operations add drop accessModes policyTypes hosts
  values required enum shortNames categories loadBalancerSourceRanges except PolicyRule Subject Toleration IngressRule
  IngressTLS HTTPIngressPath NetworkPolicyIngressRule NetworkPolicyEgressRule NetworkPolicyPeer NetworkPolicyPort
  LabelSelectorRequirement NodeSelectorRequirement NodeSelectorTerm RuleWithOperations KeyToPath
  CustomResourceDefinitionVersion`.split(/\s+/),
);

export function shapeOf({ object, lookup }: InventoryEntry): Shape {
  const builtin = schemaOfKind(object.resource.id);
  if (builtin) return { builtin };
  return lookup?.type === 'served' || lookup?.type === 'guessed' ? { custom: lookup.kind.schema } : {};
}

export function memberShape({ builtin, custom }: Shape, key: string): Shape {
  const schema = builtin?.type === 'union' ? builtin.options[0] : builtin;
  if (schema?.type === 'object') return { builtin: schema.fields.get(key)?.schema };
  if (schema?.type === 'map') return { builtin: schema.values, isEntry: true };
  return { custom: custom && memberSchema(custom, key) };
}

export function itemShape({ builtin, custom }: Shape): Shape {
  return builtin?.type === 'list' ? { builtin: builtin.items } : { custom: custom && itemSchema(custom) };
}

/** A CRD has no type for a quantity, but its generator always writes the same pattern. */
export function isQuantity({ builtin, custom }: Shape): boolean {
  return builtin?.type === 'quantity' || (custom?.pattern?.includes('[KMGTPE]i') ?? false);
}

/** Go reads a null, an empty list and an empty map of a built-in kind as it reads no field at all. */
export function isSameAsAbsent(value: Json, { builtin, isEntry }: Shape): boolean {
  if (!builtin || isEntry || builtin.type === 'any') return false;
  const isCollection = builtin.type === 'list' || builtin.type === 'map';
  return value === null || (isCollection && typeof value === 'object' && Object.keys(value).length === 0);
}

/** The sets of keys that may tell a list's items apart, the best first. */
export function mergeKeysOf({ builtin, custom }: Shape): (readonly string[])[] {
  const declared = builtin?.type === 'list' ? builtin : undefined;
  const mapKeys = declared?.listKeys ?? custom?.['x-kubernetes-list-map-keys'] ?? [];
  // A later key, such as a port's protocol, often has a default and is written on one side only.
  return [declared?.mergeKey ? [declared.mergeKey] : [], mapKeys.slice(0, 1), mapKeys, ['name']].filter(
    (keys) => keys.length > 0,
  );
}

export function orderMatters({ builtin, custom }: Shape, field: string, items: readonly Json[]): boolean {
  if (field === 'initContainers' || field === 'webhooks') return true;
  // A variable can use only those before it.
  if (field === 'env')
    return items.some((item) => isJsonObject(item) && typeof item.value === 'string' && item.value.includes('$('));
  if (builtin?.type !== 'list') return (custom?.['x-kubernetes-list-type'] ?? 'atomic') === 'atomic';
  const { listType, mergeKey, items: type } = builtin;
  return !listType && !mergeKey && !UNORDERED.has(type.type === 'object' ? type.name : field);
}
