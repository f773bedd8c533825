import type { Base, Pair, TargetChange } from '../model/change.ts';
import type { Finding } from '../model/finding.ts';
import type { Project } from '../model/project.ts';
import { kindKey } from '../model/resource.ts';
import { updateRules } from '../rules/index.ts';
import { Catalog, type Lookup } from '../schema/custom/catalog.ts';
import { checkNulled } from '../schema/custom/nulled.ts';
import { checkTransitions } from '../schema/custom/transitions.ts';
import { withExemptions } from './exemptions.ts';
import { withLocatableRelated } from './related.ts';
import { checkRemovals } from './removals.ts';
import { reportInto } from './report.ts';
import { inSourceTerms } from './unknowns/substituted.ts';

/** What stands in the way of taking a cluster from `base` to `head`, whose targets have these changes. */
export function checkChanges(changes: readonly TargetChange[], minor: number, base: Base, head: Project): Finding[] {
  const catalog = new Catalog(head);
  const findings = changes.flatMap(({ neighbours: { target }, changed }) => {
    const lookUp = catalog.within(target);
    const check = (pair: Pair): Finding[] => checkUpdate(pair, minor, lookUp(pair.next.resource.id));
    return changed
      .flatMap((pair) => withExemptions(pair, target, minor, check))
      .map((finding) => ({ ...finding, target: target.name }));
  });
  return [
    ...withLocatableRelated(inSourceTerms(findings, head.targets), head),
    ...checkRemovals(base.project, head, base.hidden),
  ];
}

/** Judges a change to one stored object as the server would. `lookup` is for a kind that is not built in. */
export function checkUpdate(pair: Pair, minor: number, lookup?: Lookup): Finding[] {
  if (!pair.previous.isSet || !pair.next.isSet) return [];
  if (lookup?.type !== 'served') return runRules(pair, minor);
  const ofTransitions = checkTransitions(pair, lookup.kind, minor);
  // A null that also breaks a rule is one fault, and removing its line would not mend it.
  return [...runRules(pair, minor), ...(ofTransitions.length > 0 ? ofTransitions : checkNulled(pair, lookup.kind))];
}

function runRules({ previous, next }: Pair, minor: number): Finding[] {
  const kind = kindKey(next.resource.id);
  if (kind !== kindKey(previous.resource.id)) return [];
  const findings: Finding[] = [];
  for (const rule of updateRules.filter(({ on }) => on.kinds?.includes(kind) ?? true)) {
    const context = { report: reportInto(findings, rule.id), minor };
    const before = rule.on.select(previous);
    for (const [index, subject] of rule.on.select(next).entries()) {
      if (before[index]) rule.check(subject, before[index], context);
    }
  }
  return findings;
}
