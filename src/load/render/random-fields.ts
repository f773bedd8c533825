import { isJsonArray, isJsonObject, isSameJson, type Json, ownValue } from '../../model/json.ts';
import type { Path } from '../../model/path.ts';
import type { Resource } from '../../model/resource.ts';

/** Marks the objects of one piece with what the cluster or chance decides. `again` are the same ones from another run. */
export function withUnsettled(
  resources: readonly Resource[],
  again: readonly Resource[],
  lookedUp: readonly string[],
): Resource[] {
  return resources.map((resource, index) => {
    const twin = again[index];
    const random = twin?.id.kind === resource.id.kind ? differingPaths(resource.written, twin.written, []) : [];
    const isLookedUp = lookedUp.includes(resource.id.kind);
    return { ...resource, ...(random.length > 0 && { random }), ...(isLookedUp && { isLookedUp }) };
  });
}

/** A map whose keys differ, or a list whose length does, counts as a whole. */
function differingPaths(one: Json, other: Json, path: Path): Path[] {
  if (isJsonArray(one) && isJsonArray(other) && one.length === other.length) {
    return one.flatMap((item, index) => differingPaths(item, other[index] ?? null, [...path, index]));
  }
  if (isJsonObject(one) && isJsonObject(other) && isSameJson(Object.keys(one).sort(), Object.keys(other).sort())) {
    return Object.entries(one).flatMap(([key, value]) =>
      differingPaths(value, ownValue(other, key) ?? null, [...path, key]),
    );
  }
  return isSameJson(one, other) ? [] : [path];
}
