import { nearest } from '../model/nearest.ts';
import { quote } from '../model/wording.ts';
import { allRules } from '../rules/index.ts';
import { didYouMean } from './options-setting.ts';

export const RULE_IDS: readonly string[] = allRules.map(({ id }) => id);

/** `yaml/*`, for every family. */
export const FAMILY_PATTERNS: readonly string[] = [...new Set(RULE_IDS.map((id) => id.replace(/\/.*/, '/*')))];

/** Also finds the rule that was meant by a name with no family, or with the wrong one. */
export function describeUnknownRule(name: string, known: readonly string[]): string {
  const byDefect = new Map(RULE_IDS.map((id) => [defectOf(id), id]));
  const meant =
    nearest(name, known) ?? nearest(`${name}/*`, known) ?? byDefect.get(nearest(defectOf(name), byDefect.keys()) ?? '');
  return `unknown rule ${quote(name)}; ${didYouMean(meant) ?? '`manifest-gate rules` lists them all'}`;
}

function defectOf(id: string): string {
  return id.slice(id.indexOf('/') + 1);
}
