import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';

const TEXT: JSONSchemaProps = { type: 'string' };
/** An object's name, where its schema does not describe it. */
export const OBJECT_NAME: JSONSchemaProps = { type: 'string' };

/** A resource always shows its kind and its name. Unless it declares them all, the rest of its metadata is hidden. */
export function visibleProperties(schema: JSONSchemaProps): Readonly<Record<string, JSONSchemaProps>> {
  const { properties = {} } = schema;
  if (!schema['x-kubernetes-embedded-resource']) return properties;
  const { apiVersion, kind, metadata } = properties;
  const identity = [apiVersion, kind, metadata?.properties?.name, metadata?.properties?.generateName];
  if (identity.every((part) => part?.type === 'string')) return properties;
  const names = { type: 'object', properties: { name: OBJECT_NAME, generateName: OBJECT_NAME } };
  return { ...properties, apiVersion: TEXT, kind: TEXT, metadata: names };
}
