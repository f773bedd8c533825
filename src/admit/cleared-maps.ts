import type { Pair } from '../model/change.ts';
import { type Finding, pathOfSite } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../model/json.ts';
import { formatPath, memberAt, type Path, startsWith, withValueAt } from '../model/path.ts';
import { isError } from '../rules/index.ts';
import { serverSideLeftover } from '../rules/update/builtin/leftover-default.ts';
import { checkObject } from './object.ts';

/** A map that the old file filled, and that the new one writes as `null` or `{}`. */
interface ClearedMap {
  readonly path: Path;
  /** The defaults that the server gave it. */
  readonly leftover: JsonObject;
  readonly isNull: boolean;
}

/**
 * Server-side apply takes only its own fields out of a cleared map of a built-in kind. The defaults stay in it, and
 * where there are none the map itself goes, even one that was written as `{}`. What is left may be invalid.
 */
export function checkClearedMaps({ previous, next: { resource } }: Pair, minor: number): Finding[] {
  if (!isJsonObject(previous.value)) return [];
  const cleared = clearedMapsIn(previous.resource.written, previous.value, resource.written, []);
  return cleared.flatMap(({ path, leftover, isNull }): Finding[] => {
    const hasLeftover = Object.keys(leftover).length > 0;
    if (hasLeftover !== isNull) return [];
    const faultOf = (written: JsonObject): Finding | undefined =>
      checkObject({ ...resource, written }, minor).findings.find(
        (finding) => isError(finding) && startsWith(pathOfSite(finding.at), path),
      );
    const fault = faultOf(withValueAt(resource.written, path, hasLeftover ? leftover : null));
    if (!fault || faultOf(resource.written)) return [];
    const name = formatPath(path.slice(-1));
    const effect = isNull ? 'changes to null, but its stored defaults stay' : 'is emptied, which removes it';
    return [
      {
        rule: serverSideLeftover.id,
        reason: 'invalid',
        message: `${name} ${effect}: ${fault.message}`,
        help: isNull ? 'To unset the field, remove its line.' : 'Keep one of its fields.',
        at: { resource, path },
        ...(isNull && { nullDispute: 'nulledDefaults' }),
      },
    ];
  });
}

function clearedMapsIn(old: Json | undefined, stored: Json | undefined, now: Json, path: Path): ClearedMap[] {
  if (isJsonArray(old) && isJsonArray(now)) {
    // Only items with a name are followed: the server replaces most other lists whole.
    const places = new Map(old.map((item, index) => [memberAt(item, 'name'), index]));
    places.delete(undefined);
    return now.flatMap((item, index) => {
      const place = places.get(memberAt(item, 'name'));
      return place === undefined ? [] : clearedMapsIn(old[place], memberAt(stored, place), item, [...path, index]);
    });
  }
  if (!isJsonObject(old) || !isJsonObject(stored) || (Object.keys(old).length === 0 && now !== null)) return [];
  const members = isJsonObject(now) ? Object.entries(now) : [];
  if (members.length > 0)
    return members.flatMap(([key, member]) =>
      clearedMapsIn(ownValue(old, key), ownValue(stored, key), member, [...path, key]),
    );
  const leftover = Object.fromEntries(Object.entries(stored).filter(([key]) => !Object.hasOwn(old, key)));
  return [{ path, leftover, isNull: now === null }];
}
