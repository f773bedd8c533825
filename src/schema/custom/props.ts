import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { ownValue } from '../../model/json.ts';

/** The keys that every object has, whether or not its schema lists them. */
export const RESOURCE_KEYS: readonly string[] = ['apiVersion', 'kind', 'metadata'];

/** Whether a keyword that takes several forms, such as `items`, holds one schema. */
export function isSchema(
  value: JSONSchemaProps | readonly JSONSchemaProps[] | boolean | undefined,
): value is JSONSchemaProps {
  return typeof value === 'object' && !Array.isArray(value);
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

export function hasProperties({ properties = {} }: JSONSchemaProps): boolean {
  return Object.keys(properties).length > 0;
}

const resourceRoots = new WeakMap<JSONSchemaProps, JSONSchemaProps>();

/** The root of a custom resource is an embedded resource in all but name. */
export function asResourceRoot(schema: JSONSchemaProps): JSONSchemaProps {
  // One copy for each schema, because what is derived from a schema is cached by its identity.
  const root = resourceRoots.get(schema) ?? { ...schema, 'x-kubernetes-embedded-resource': true };
  resourceRoots.set(schema, root);
  return root;
}
