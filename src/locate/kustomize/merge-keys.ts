import { builtinKind, type KindId } from '../../kube/kinds.ts';
import { builtinSchema } from '../../schema/builtin-schemas.ts';
import type { Schema } from '../../schema/schema.ts';

export function schemaOfKind(id: KindId): Schema | undefined {
  const entry = builtinKind(id);
  return entry && builtinSchema(entry.type);
}

export function schemaBelow(schema: Schema | undefined, step: string | number): Schema | undefined {
  if (schema?.type === 'object') return schema.fields.get(String(step))?.schema;
  if (schema?.type === 'map') return schema.values;
  return schema?.type === 'list' ? schema.items : undefined;
}

/** The merge key of a list, and then any key that tells apart items which share it, as `protocol` does for ports. */
export function mergeKeysOf(schema: Schema | undefined): string[] {
  if (schema?.type !== 'list' || schema.mergeKey === undefined) return [];
  return [...new Set([schema.mergeKey, ...(schema.listKeys ?? [])])];
}
