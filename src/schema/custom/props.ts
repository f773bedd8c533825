import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { isSchema } from '../../kube/json-schema.ts';
import { ownValue } from '../../model/json.ts';
import { remembered } from '../../model/maps.ts';

/** The keys that every object has, whether or not its schema lists them. */
export const RESOURCE_KEYS: readonly string[] = ['apiVersion', 'kind', 'metadata'];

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

const resourceRoots = new WeakMap<JSONSchemaProps, JSONSchemaProps>();

/** The root of a custom resource is an embedded resource in all but name. */
export function asResourceRoot(schema: JSONSchemaProps): JSONSchemaProps {
  // One copy for each schema, because what is derived from a schema is cached by its identity.
  return remembered(resourceRoots, schema, () => ({ ...schema, 'x-kubernetes-embedded-resource': true }));
}
