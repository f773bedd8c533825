import type { JSONSchemaProps } from './generated/apiextensions-v1.ts';

/** Whether a keyword that takes several forms, such as `items`, holds one schema. */
export function isSchema(
  value: JSONSchemaProps | readonly JSONSchemaProps[] | boolean | undefined,
): value is JSONSchemaProps {
  return typeof value === 'object' && !Array.isArray(value);
}
