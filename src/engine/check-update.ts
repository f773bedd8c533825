import { builtinKind } from '../kube/kinds.ts';
import type { Pair } from '../model/change.ts';
import type { Finding } from '../model/finding.ts';
import { kindKey } from '../model/resource.ts';
import { updateRules } from '../rules/index.ts';
import type { Lookup } from '../schema/custom/catalog.ts';
import { checkNulled } from '../schema/custom/nulled.ts';
import { checkTransitions } from '../schema/custom/transitions.ts';
import { checkClearedMaps } from './cleared-maps.ts';
import { reportInto } from './report.ts';

/** Judges a change to one stored object as the server would. `lookup` is for a kind that is not built in. */
export function checkUpdate(pair: Pair, minor: number, lookup?: Lookup): Finding[] {
  if (!pair.previous.isSet || !pair.next.isSet) return [];
  if (builtinKind(pair.next.resource.id)) {
    const findings = runRules(pair, minor);
    return findings.length > 0 ? findings : checkClearedMaps(pair, minor);
  }
  if (lookup?.type !== 'served') return runRules(pair, minor);
  const ofTransitions = checkTransitions(pair, lookup.kind, minor);
  // A null that also breaks a rule is one fault, and removing its line would not mend it.
  return [...runRules(pair, minor), ...(ofTransitions.length > 0 ? ofTransitions : checkNulled(pair, lookup.kind))];
}

function runRules({ previous, next }: Pair, minor: number): Finding[] {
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
