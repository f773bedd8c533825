import { builtinKind } from '../kube/kinds.ts';
import { inEachRelease } from '../kube/server.ts';
import type { Move, Pair } from '../model/change.ts';
import { Field } from '../model/field.ts';
import type { Finding } from '../model/finding.ts';
import { isJsonObject } from '../model/json.ts';
import { type Path, withValuesFrom } from '../model/path.ts';
import { kindKey } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import { updateRules } from '../rules/index.ts';
import type { Lookup } from '../schema/custom/catalog.ts';
import { transitionsByGuess } from '../schema/custom/guess.ts';
import { checkNulled, checkTransitions } from '../schema/custom/updates.ts';
import { uncertainPaths } from '../verdict/exemptions.ts';
import { applyFilters, UPDATE_FILTERS } from '../verdict/filters.ts';
import { settleByReleases } from '../verdict/releases.ts';
import { checkClearedMaps } from './cleared-maps.ts';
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
