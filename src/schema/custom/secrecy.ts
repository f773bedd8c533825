import { isJsonArray, isJsonObject, type Json } from '../../model/json.ts';
import { isSecretValue } from '../../model/secrecy.ts';
import type { Node } from './node.ts';

// A custom resource may carry a whole Secret, whose values are no less secret there.

/** Whether the value is a Secret's own. */
export function isSecret({ field, parent }: Node): boolean {
  const { path } = field;
  for (let above = parent; above; above = above.parent) {
    if (isSecretValue({ kind: kindOf(above.value) }, path.slice(above.field.path.length))) return true;
  }
  return isSecretValue(field.resource.id, path);
}

/** Whether what is computed from the value could tell of a Secret's. */
export function touchesSecret(node: Node): boolean {
  return isSecret(node) || holdsSecret(node.value);
}

function holdsSecret(value: Json): boolean {
  if (isJsonArray(value)) return value.some(holdsSecret);
  return isJsonObject(value) && (isSecretValue({ kind: kindOf(value) }, []) || Object.values(value).some(holdsSecret));
}

function kindOf(value: Json): string {
  return isJsonObject(value) && typeof value.kind === 'string' ? value.kind : '';
}
