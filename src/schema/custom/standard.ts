import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import { type OpenApiFormat, openApiFormat } from '../../kube/openapi-formats.ts';

/** What a value is judged by. The server reads a schema in one way for its own defaults, and in another for objects. */
export interface Standard {
  readonly minor: number;
  readonly isDefault: boolean;
}

/** The types that a value may have; none where any will do. */
export function typesOf(schema: JSONSchemaProps, { isDefault }: Standard): readonly string[] {
  if (schema['x-kubernetes-int-or-string'] && !isDefault) return ['integer', 'string'];
  return schema.type ? [schema.type] : [];
}

/** Objects are held to a new format one release later than defaults, so that a cluster can roll back. */
export function formatOf({ format }: JSONSchemaProps, { minor, isDefault }: Standard): OpenApiFormat | undefined {
  return format ? openApiFormat(format, isDefault ? minor : minor - 1) : undefined;
}

/** For an object, the server first erases the formats that it does not know. */
export function hasFormat(schema: JSONSchemaProps, standard: Standard): boolean {
  return Boolean(standard.isDefault ? schema.format : formatOf(schema, standard));
}
