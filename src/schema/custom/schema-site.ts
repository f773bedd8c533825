import type { JSONSchemaProps } from '../../kube/generated/apiextensions-v1.ts';
import type { Related } from '../../model/finding.ts';
import type { Path } from '../../model/path.ts';
import type { CustomKind } from './definition.ts';
import { itemSchema, memberSchema, propertySchema } from './props.ts';

/** The place in the CRD that describes the value at `path`, or the keyword `within` it. None for a bare schema. */
export function schemaSite(kind: CustomKind, path: Path, within: Path, message: string): Related[] {
  if (!kind.definition) return [];
  const { resource, path: versionPath } = kind.definition.version;
  const steps: (string | number)[] = [...versionPath, 'schema', 'openAPIV3Schema'];
  let schema: JSONSchemaProps = kind.schema;
  for (const step of path) {
    const child = typeof step === 'number' ? itemSchema(schema) : memberSchema(schema, step);
    if (!child) return [];
    if (typeof step === 'number') steps.push('items');
    else if (propertySchema(schema, step)) steps.push('properties', step);
    else steps.push('additionalProperties');
    schema = child;
  }
  return [{ at: { resource, path: [...steps, ...within] }, message }];
}
