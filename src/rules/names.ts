import { nearest } from '../model/spelling.ts';
import { allRules } from './index.ts';

export const RULE_IDS: readonly string[] = allRules.map(({ id }) => id);

/** `yaml/*`, for every family. */
export const FAMILY_PATTERNS: readonly string[] = [...new Set(RULE_IDS.map(familyPattern))];

/** `builtin/*` for `builtin/invalid-name`. */
export function familyPattern(rule: string): string {
  return `${rule.slice(0, rule.indexOf('/'))}/*`;
}

/** Also finds the rule that was meant by a name with no family, or with the wrong one. */
export function nearestRule(name: string, known: readonly string[]): string | undefined {
  // Where families share a defect's name, the one that is listed first wins.
  const byDefect = new Map(RULE_IDS.toReversed().map((id) => [defectOf(id), id]));
  return (
    nearest(name, known) ??
    nearest(`${name}/*`, known) ??
    byDefect.get(nearest(defectOf(name), [...byDefect.keys()]) ?? '')
  );
}

function defectOf(id: string): string {
  return id.slice(id.indexOf('/') + 1);
}
