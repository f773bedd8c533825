import { builtinKind } from '../kube/kinds.ts';
import { inEachRelease } from '../kube/server.ts';
import type { Move, Pair } from '../model/change.ts';
import { Field } from '../model/field.ts';
import { type Finding, pathOfSite } from '../model/finding.ts';
import { isJsonArray, isJsonObject, type Json, type JsonObject, ownValue } from '../model/json.ts';
import { formatPath, memberAt, type Path, startsWith, withValuesFrom } from '../model/path.ts';
import { kindKey } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { isError, updateRules } from '../rules/index.ts';
import { serverSideLeftover } from '../rules/update/builtin/leftover-default.ts';
import type { Lookup } from '../schema/custom/catalog.ts';
import { transitionsByGuess } from '../schema/custom/guess.ts';
import { checkNulled, checkTransitions } from '../schema/custom/updates.ts';
import { uncertainPaths } from '../verdict/exemptions.ts';
import { applyFilters, UPDATE_FILTERS } from '../verdict/filters.ts';
import { settleByReleases } from '../verdict/releases.ts';
import { withValueAt } from '../verdict/trials.ts';
import { checkWithNulls } from './nulls.ts';
import { asReadBy, checkObject } from './object.ts';
import { reportInto } from './report.ts';

/** What is reported of applying an object over its earlier version. `lookup` is for a kind that is not built in. */
export function admitUpdate(pair: Pair | Move, target: Target, minor: number, lookup?: Lookup): readonly Finding[] {
  // Without a name, each apply makes a new object from generateName.
  if (!pair.next.resource.id.name) return [];
  const answers = inEachRelease(minor, (release) => {
    const read = { ...pair, previous: asReadBy(pair.previous, release), next: asReadBy(pair.next, release) };
    // The cluster has the earlier version, so it is of no release that cannot read that.
    return read.previous.isSet ? admitInRelease(read, target, release, lookup) : undefined;
  });
  return settleByReleases(answers.flatMap(({ value, ...releases }) => (value ? { ...releases, value } : [])));
}

function admitInRelease(pair: Pair | Move, target: Target, minor: number, lookup?: Lookup): readonly Finding[] {
  const { next } = pair;
  const uncertain = uncertainPaths(pair);
  const known = { previous: assumeUnchanged(pair, uncertain, minor), next };
  const findings = checkWithNulls(known, minor, (sent) => checkUpdate(sent, minor, lookup));
  return applyFilters(UPDATE_FILTERS, findings, {
    pair,
    target,
    uncertain,
    recheck: (one) => checkObject(one, minor).findings,
  });
}

/** The stored object, with the new one's values at these paths. */
function assumeUnchanged({ previous, next }: Pair, paths: readonly Path[], minor: number): Field<unknown> {
  if (paths.length === 0 || !isJsonObject(previous.value) || !isJsonObject(next.value)) return previous;
  const resource = {
    ...previous.resource,
    written: withValuesFrom(previous.resource.written, next.resource.written, paths),
  };
  // A built-in kind is decoded again, since its defaults follow from its other fields.
  return builtinKind(resource.id)
    ? checkObject(resource, minor).object
    : new Field(resource, withValuesFrom(previous.value, next.value, paths));
}

/** What the server says of an update whose two sides are known. */
export function checkUpdate(pair: Pair, minor: number, lookup?: Lookup): Finding[] {
  if (!pair.previous.isSet || !pair.next.isSet) return [];
  if (builtinKind(pair.next.resource.id)) {
    const findings = runUpdateRules(pair, minor);
    return findings.length > 0 ? findings : checkClearedMaps(pair, minor);
  }
  if (lookup?.type === 'guessed') return [...runUpdateRules(pair, minor), ...transitionsByGuess(pair, lookup, minor)];
  if (lookup?.type !== 'served') return runUpdateRules(pair, minor);
  const ofTransitions = checkTransitions(pair, lookup.kind, minor);
  // A null that also breaks a rule is one fault, and removing its line would not mend it.
  return [
    ...runUpdateRules(pair, minor),
    ...(ofTransitions.length > 0 ? ofTransitions : checkNulled(pair, lookup.kind)),
  ];
}

function runUpdateRules({ previous, next }: Pair, minor: number): Finding[] {
  const [kind, former] = [kindKey(next.resource.id), kindKey(previous.resource.id)];
  if (kind !== former && builtinKind(next.resource.id)) return [];
  // A rule that names two versions of a custom kind can read both.
  const applies = (kinds?: readonly string[]): boolean =>
    kinds ? kinds.includes(kind) && kinds.includes(former) : kind === former;
  const findings: Finding[] = [];
  for (const rule of updateRules.filter(({ on }) => applies(on.kinds))) {
    const context = { report: reportInto(findings, rule.id), minor };
    const before = rule.on.select(previous);
    for (const [index, subject] of rule.on.select(next).entries()) {
      if (before[index]) rule.check(subject, before[index], context);
    }
  }
  return findings;
}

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
function checkClearedMaps({ previous, next: { resource } }: Pair, minor: number): Finding[] {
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
