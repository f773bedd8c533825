import type { Pair } from '../../model/change.ts';
import { Field } from '../../model/field.ts';
import type { Finding } from '../../model/finding.ts';
import type { Json } from '../../model/json.ts';
import { valueAt } from '../../model/path.ts';
import type { CustomKind } from './definition.ts';
import { type Node, nodesIn, rootNode } from './node.ts';
import { labelOf } from './violation.ts';

/** Creating an object prunes the nulls that its schema does not allow. Server-side apply validates them instead. */
export function checkNulled({ previous, next: { resource } }: Pair, { schema }: CustomKind): Finding[] {
  const nodes = nodesIn(rootNode(new Field<Json>(resource, resource.written), schema));
  return [...nodes]
    .filter((node) => isRefusedNull(node) && (valueAt(previous.resource.written, node.field.path) ?? null) !== null)
    .map(({ field }) => ({
      rule: 'update/nulled-field',
      reason: 'invalid',
      message: `${labelOf(field)} changes to null, which its schema does not allow and server-side apply refuses`,
      help: 'To unset the field, remove its line.',
      at: { resource, path: field.path },
    }));
}

function isRefusedNull({ value, schema, field }: Node): boolean {
  if (value !== null || schema.nullable || schema.default !== undefined) return false;
  const isTyped = Boolean(schema.type || schema['x-kubernetes-int-or-string']);
  return isTyped && !field.path.includes('metadata') && field.path[0] !== 'status';
}
