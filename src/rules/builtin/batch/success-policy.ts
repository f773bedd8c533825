import type { SuccessPolicy, SuccessPolicyRule } from '../../../kube/generated/batch-v1.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { count, quote } from '../../../model/wording.ts';
import { named } from '../../checks/describe.ts';
import { checkMaxItems } from '../../checks/lists.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkByteLength, checkRequired } from '../../checks/strings.ts';

const MOST_RULES = 20;
const INDEXES_BYTE_LIMIT = 64 * 1024;
const INTERVAL = /^(\+?\d+)(?:-(\+?\d+))?$/;

interface IndexSet {
  readonly size: number;
  readonly last: number;
}

export function checkSuccessPolicy(policy: Field<SuccessPolicy>, completions: Field<number>, context: Context): void {
  const rules = policy.at('rules');
  checkRequired(rules, context, 'List at least one rule, or remove successPolicy.');
  checkMaxItems(rules, MOST_RULES, context);
  for (const rule of rules.items()) checkRule(rule, completions, context);
}

export function checkWithinCompletions(amount: Field<number>, completions: Field<number>, { report }: Context): void {
  if (amount.value === undefined || completions.value === undefined || amount.value <= completions.value) return;
  const message = `${named(amount)} is more than the Job's ${count(completions.value, 'completion')}`;
  report.invalid(amount, message, 'Lower it, or raise completions.', { field: completions, message: 'completions' });
}

function checkRule(rule: Field<SuccessPolicyRule>, completions: Field<number>, context: Context): void {
  const indexes = rule.at('succeededIndexes');
  const needed = rule.at('succeededCount');
  if (!indexes.isSet && !needed.isSet) {
    context.report.required(
      rule,
      'the rule does not say what counts as success',
      'Set succeededIndexes, succeededCount or both.',
    );
  }
  checkAtLeast(needed, 0, context);
  checkWithinCompletions(needed, completions, context);
  checkByteLength(indexes, INDEXES_BYTE_LIMIT, context);
  if (indexes.value === undefined) return;

  const listed = parseIndexes(indexes.value);
  if (typeof listed === 'string') {
    const help = 'List indexes and ranges in rising order, with commas and no spaces, as in "0,3-5".';
    context.report.invalid(indexes, `succeededIndexes has ${listed}`, help);
  } else if (completions.value !== undefined && listed.last >= completions.value) {
    context.report.invalid(
      indexes,
      `index ${listed.last} does not exist in a Job of ${count(completions.value, 'completion')}`,
      'Indexes count from 0. Lower this one, or raise completions.',
      { field: completions, message: 'completions' },
    );
  } else if ((needed.value ?? 0) > listed.size) {
    context.report.invalid(
      needed,
      `${named(needed)} is more than the ${count(listed.size, 'index', 'indexes')} in succeededIndexes`,
      'Lower it, or list more indexes.',
      { field: indexes, message: 'the indexes' },
    );
  }
}

/** A string says what is wrong with the list. */
function parseIndexes(text: string): IndexSet | string {
  let size = 0;
  let last = -1;
  for (const part of text === '' ? [] : text.split(',')) {
    const [, from, to] = INTERVAL.exec(part) ?? [];
    if (from === undefined) return `${quote(part)}, which is neither an index nor a range`;
    if (Number(from) <= last || (to && Number(to) <= Number(from)))
      return `${quote(part)}, which is not in rising order`;
    last = Number(to ?? from);
    size += last - Number(from) + 1;
  }
  return { size, last };
}
