import { type Finding, INTERNAL_ERROR, isFieldSite, SEVERITIES, type Severity } from '../model/finding.ts';
import { ownValue } from '../model/json.ts';
import { ruleInfo } from '../rules/index.ts';
import { familyPattern } from '../rules/names.ts';

/** By rule id or `family/*`. */
export type RuleLevels = Readonly<Record<string, Severity | 'off'>>;

export interface Override {
  readonly matchesFile?: (file: string) => boolean;
  readonly kinds?: readonly string[];
  readonly rules: RuleLevels;
}

/** What the user chose in place of the rules' own severities. */
export interface Levels {
  readonly rules: RuleLevels;
  readonly overrides: readonly Override[];
}

/** The last override that speaks of the rule wins, and within one an id beats its family. */
export function chosenLevel(
  { rules, overrides }: Levels,
  rule: string,
  file: string,
  kind: string | undefined,
): Severity | 'off' | undefined {
  // An internal error stands for all that went unchecked, so anything less than an error would be a silent pass.
  if (rule === INTERNAL_ERROR) return undefined;
  const applicable = overrides.filter(
    ({ matchesFile, kinds }) =>
      (matchesFile?.(file) ?? true) && (!kinds || (kind !== undefined && kinds.includes(kind))),
  );
  return [rules, ...applicable.map((override) => override.rules)]
    .map((levels) => ownValue(levels, rule) ?? ownValue(levels, familyPattern(rule)))
    .findLast((level) => level !== undefined);
}

/** A finding's severity before the user's choices. */
export function severityOf({ rule, severity }: Finding): Severity {
  return severity ?? ruleInfo(rule).severity;
}

/** A finding's severity under the strictest of several configurations. */
export function strictestLevel(all: readonly Levels[], finding: Finding, file: string): Severity | 'off' {
  const { rule, about, at } = finding;
  const kind = isFieldSite(at) ? at.resource.id.kind : undefined;
  const levels = all.map((one) =>
    about && chosenLevel(one, about, file, kind) === 'off'
      ? 'off'
      : (chosenLevel(one, rule, file, kind) ?? severityOf(finding)),
  );
  return SEVERITIES.find((level) => levels.includes(level)) ?? 'off';
}
