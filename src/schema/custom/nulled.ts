import type { Pair } from '../../model/change.ts';
import { Field } from '../../model/field.ts';
import type { Finding } from '../../model/finding.ts';
import { isJsonObject, type Json } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import type { CustomKind } from './definition.ts';
import { nodesIn, rootNode, type SchemaNode } from './node.ts';
import { labelOf } from './violation.ts';

/** Creating an object prunes the nulls that its schema does not allow. Server-side apply validates them instead. */
export function checkNulled({ previous, next: { resource } }: Pair, { schema }: CustomKind): Finding[] {
  return [...nodesIn(rootNode(new Field<Json>(resource, resource.written), schema))].flatMap((node): Finding[] => {
    const { value, field } = node;
    if ((value !== null && !isEmptyMap(value)) || !refusesNull(node)) return [];
    const { path } = field;
    const old = valueAt(previous.resource.written, path) ?? null;
    if (old === null) return [];
    const common = { reason: 'invalid', at: { resource, path } } as const;
    if (value === null) {
      const message = `${labelOf(field)} changes to null, which its schema does not allow and server-side apply refuses`;
      return [{ ...common, rule: 'update/nulled-field', message, help: 'To unset the field, remove its line.' }];
    }
    // A stored default keeps the map from becoming null.
    const stored = isJsonObject(previous.value) ? valueAt(previous.value, path) : undefined;
    if (!isJsonObject(old) || isEmptyMap(old) || Object.keys(stored ?? {}).some((key) => !Object.hasOwn(old, key)))
      return [];
    const message = `${labelOf(field)} is emptied, which server-side apply takes for null, and its schema allows none`;
    const help = 'Remove its line, or keep one of its fields.';
    return [{ ...common, rule: 'update/server-side-leftover', message, help }];
  });
}

function isEmptyMap(value: Json): boolean {
  return isJsonObject(value) && Object.keys(value).length === 0;
}

function refusesNull({ schema, field }: SchemaNode): boolean {
  if (schema.nullable || schema.default !== undefined) return false;
  const isTyped = Boolean(schema.type || schema['x-kubernetes-int-or-string']);
  return isTyped && !field.path.includes('metadata') && field.path[0] !== 'status';
}
