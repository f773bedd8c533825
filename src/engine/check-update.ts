import type { Pair, TargetChange } from '../model/change.ts';
import type { Finding } from '../model/finding.ts';
import { kindKey } from '../model/resource.ts';
import { updateRules } from '../rules/index.ts';
import { withExemptions } from './exemptions.ts';
import { reportInto } from './report.ts';

export function checkChanges(changes: readonly TargetChange[], minor: number): Finding[] {
  return changes.flatMap(({ neighbours: { target }, changed }) =>
    changed
      .flatMap((pair) => withExemptions(pair, target, minor, (certain) => checkUpdate(certain, minor)))
      .map((finding) => ({ ...finding, target: target.name })),
  );
}

/** Runs the rules for a change to one stored object. */
export function checkUpdate({ previous, next }: Pair, minor: number): Finding[] {
  const kind = kindKey(next.resource.id);
  if (!previous.isSet || !next.isSet || kind !== kindKey(previous.resource.id)) return [];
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
