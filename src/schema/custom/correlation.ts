import { isJsonArray, isJsonObject, type Json, ownValue, stringifyJson } from '../../model/json.ts';
import { itemsOf, memberOf, membersOf, type Node } from './node.ts';

/** A value of the new object, and the one that it takes the place of. */
export interface Correlated {
  readonly node: Node;
  readonly old: Node;
}

/** The children that had a value before. The server pairs a map's by key, and a list's only by its map keys. */
export function correlatedChildren({ node, old }: Correlated): Correlated[] {
  if (!isJsonArray(node.value)) {
    return membersOf(node)
      .map((member) => ({ node: member, old: memberOf(old, member.field.key) }))
      .filter((member) => member.old.value !== null);
  }
  const keys = node.schema['x-kubernetes-list-map-keys'];
  if (node.schema['x-kubernetes-list-type'] !== 'map' || !keys?.length) return [];
  const olds = new Map(
    itemsOf(old)
      .toReversed()
      .map((item) => [identityOf(item.value, keys), item]),
  );
  olds.delete(undefined);
  return itemsOf(node).flatMap((item) => {
    const before = olds.get(identityOf(item.value, keys));
    return before ? { node: item, old: before } : [];
  });
}

function identityOf(item: Json, keys: readonly string[]): string | undefined {
  const values = keys.map((key) => (isJsonObject(item) ? (ownValue(item, key) ?? null) : null));
  return values.includes(null) ? undefined : stringifyJson(values);
}
