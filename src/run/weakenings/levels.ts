import type { Path } from '../../model/path.ts';
import { listOf } from '../../model/wording.ts';
import { allRules, ruleInfo } from '../../rules/index.ts';
import { familyPattern } from '../../rules/names.ts';
import { isPolicyRule } from '../../rules/policy/index.ts';
import { chosenLevel, type RuleLevels } from '../../verdict/levels.ts';
import type { Options } from '../options/options.ts';

/** One way in which a change to an option may let more through. */
export interface Loosening {
  readonly message: string;
  /** Where it is below the option's key. */
  readonly within?: Path;
}

type ConfiguredOverride = Options['overrides'][number];
type ListedRule = (typeof allRules)[number];

const RANKS = ['off', 'notice', 'warning', 'error'];

/** Reports each key of `rules` that lowers a severity, or that raised one and is gone. */
export function loweredRules(before: RuleLevels, after: RuleLevels): Loosening[] {
  const lowered = rulesIn(before, after).filter((rule) => rank(levelOf(rule, after)) < rank(levelOf(rule, before)));
  const byKey = new Map<string, Loosening>();
  for (const rule of lowered) {
    const key = keyFor(rule, after) ?? keyFor(rule, before) ?? rule.id;
    const [was, is] = [levelOf(rule, before), levelOf(rule, after)];
    const message =
      key === rule.id || key in after
        ? `${key} is now ${is}${key === rule.id ? `, and was ${was}` : ''}`
        : `${key} is no longer raised to ${was}`;
    byKey.set(key, { message, within: [key] });
  }
  return [...byKey.values()];
}

/** Globs cannot be compared, so any override that may lower a severity for some file counts. */
export function loweredOverrides(before: Options, after: Options): Loosening[] {
  const [had, has] = [before.overrides.map(textOf), after.overrides.map(textOf)];
  const highest = (rule: ListedRule, own: ConfiguredOverride): number => {
    const same = before.overrides.findLast(
      (other) => describeScope(other) === describeScope(own) && keyFor(rule, other.rules),
    );
    const layers = same ? [same] : before.overrides;
    const levels = layers.map(({ rules }) => rank(levelOf(rule, before.rules, rules)));
    return Math.max(...levels, same ? 0 : rank(levelOf(rule, before.rules)));
  };
  const added = after.overrides.flatMap((override, index): Loosening[] => {
    if (had.includes(textOf(override))) return [];
    const keys = keysWhere(override, (rule) => rank(levelOf(rule, override.rules)) < highest(rule, override));
    const levels = keys.map((key) => `${key} to ${override.rules[key]}`);
    const message = `an override sets ${listOf(levels, 'and')} for ${describeScope(override)}`;
    return keys.length > 0 ? [{ message, within: [index] }] : [];
  });
  const removed = before.overrides.flatMap((override): Loosening[] => {
    const isKept = (rule: ListedRule): boolean =>
      after.overrides.some((other) => describeScope(other) === describeScope(override) && keyFor(rule, other.rules));
    const lowest = (rule: ListedRule): number =>
      Math.min(
        ...[{}, ...after.overrides.map(({ rules }) => rules)].map((one) => rank(levelOf(rule, after.rules, one))),
      );
    const keys = keysWhere(override, (rule) => !isKept(rule) && rank(levelOf(rule, override.rules)) > lowest(rule));
    return keys.length > 0
      ? [{ message: `no override raises ${listOf(keys, 'and')} for ${describeScope(override)} now` }]
      : [];
  });
  const isReordered = had.filter((one) => has.includes(one)).join() !== has.filter((one) => had.includes(one)).join();
  return [...added, ...removed, ...(isReordered ? [{ message: 'the overrides are in another order' }] : [])];
}

function keysWhere({ rules }: ConfiguredOverride, holds: (rule: ListedRule) => boolean): string[] {
  const matching = rulesIn(rules).filter((rule) => keyFor(rule, rules) && holds(rule));
  return [...new Set(matching.flatMap((rule) => keyFor(rule, rules) ?? []))];
}

/** A policy counts as one that denies, which is the most that it can do. */
function rulesIn(...levels: RuleLevels[]): ListedRule[] {
  return [...allRules, ...[...new Set(levels.flatMap(Object.keys))].filter(isPolicyRule).map(ruleInfo)];
}

function keyFor({ id }: ListedRule, levels: RuleLevels): string | undefined {
  return [id, familyPattern(id)].find((key) => Object.hasOwn(levels, key));
}

function levelOf({ id, severity }: ListedRule, rules: RuleLevels, above: RuleLevels = {}): string {
  return chosenLevel({ rules, overrides: [{ rules: above }] }, id, '', undefined) ?? severity;
}

function rank(level: string): number {
  return RANKS.indexOf(level);
}

function describeScope({ paths, kinds }: ConfiguredOverride): string {
  return [kinds, paths].flatMap((list) => (list ? listOf(list.toSorted(), 'and') : [])).join(' in ');
}

function textOf(override: ConfiguredOverride): string {
  return JSON.stringify([describeScope(override), Object.entries(override.rules).sort()]);
}
