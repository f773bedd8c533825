import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue, setOwnValue } from './json.ts';
import { formatPath, type Path, valueAt } from './path.ts';
import type { Resource } from './resource.ts';

/** The places where two versions of an object may hold the same on a cluster, whatever their files say. */
export function uncertainPaths(previous: Resource, next: Resource): Path[] {
  const sides = [
    [previous, next],
    [next, previous],
  ] as const;
  return sides.flatMap(([{ unknowns = [], random = [] }, other]) => [
    ...random,
    ...unknowns.flatMap(({ path, isKey }) => {
      if (!isKey) return [path];
      return valueAt(other.written, path) === undefined ? [path.slice(0, -1)] : [];
    }),
  ]);
}

/** `previous` with what `next` has at these paths, so that a comparison finds no difference there. */
export function levelled(previous: JsonObject, next: JsonObject, paths: readonly Path[]): JsonObject {
  const places = new Set(paths.map(formatPath));
  const ways = new Set(paths.flatMap((path) => path.map((_, depth) => formatPath(path.slice(0, depth)))));
  const level = (before: Json | undefined, after: Json | undefined, path: Path): Json | undefined => {
    const place = formatPath(path);
    if (places.has(place)) return after;
    if (!ways.has(place)) return before;
    if (isJsonArray(before) && isJsonArray(after)) {
      return before.map((item, index) => level(item, after[index], [...path, index]) ?? item);
    }
    if (!isJsonObject(before) || !isJsonObject(after)) return before;
    const copy: Record<string, Json> = {};
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const member = level(ownValue(before, key), ownValue(after, key), [...path, key]);
      if (member !== undefined) setOwnValue(copy, key, member);
    }
    return copy;
  };
  const result = level(previous, next, []);
  return isJsonObject(result) ? result : previous;
}
