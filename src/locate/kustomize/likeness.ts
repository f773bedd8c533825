import { isJsonArray, isJsonObject, type Json, ownValue } from '../../model/json.ts';
import type { Traced } from './traced.ts';

/** Kustomize reads these as strings, where kubectl and our reader see booleans. */
const BOOLEAN_WORD = /^(?:y|yes|n|no|on|off|true|false)$/i;

/** Whether a traced value can be the printed one, going by its top level. */
export function canBe(node: Traced, printed: Json | undefined): boolean {
  if (node.fields) return isJsonObject(printed);
  if (node.items) return isJsonArray(printed);
  if (node.value === undefined) return true;
  if (typeof node.value === 'boolean' && typeof printed === 'string') return BOOLEAN_WORD.test(printed);
  // A block that ends a file without a line break gains one from kubectl, and none from kustomize.
  if (typeof printed === 'string' && node.value === `${printed}\n`) return true;
  return (printed === null || typeof printed !== 'object') && String(node.value) === String(printed);
}

/** How many of the printed keys and scalars a traced value has too. */
export function likeness(node: Traced | undefined, printed: Json | undefined): number {
  if (!node || !canBe(node, printed)) return 0;
  const { items, fields = [] } = node;
  if (items && isJsonArray(printed)) return items.reduce((sum, item, index) => sum + likeness(item, printed[index]), 1);
  let sum = 1;
  for (const [key, field] of fields) {
    const value = isJsonObject(printed) ? ownValue(printed, key) : undefined;
    if (value !== undefined) sum += 1 + likeness(field, value);
  }
  return sum;
}

/** The first of those with the highest score. */
export function best<T>(candidates: readonly T[], scoreOf: (candidate: T) => number): T | undefined {
  if (candidates.length < 2) return candidates[0];
  const scores = candidates.map(scoreOf);
  return candidates[scores.indexOf(scores.reduce((left, right) => Math.max(left, right)))];
}
