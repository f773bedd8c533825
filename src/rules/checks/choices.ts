import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { listOf, quote } from '../../model/wording.ts';
import { shown } from './describe.ts';

/** At most one of the fields may be set. */
export function checkAtMostOne(choices: readonly Field<unknown>[], { report }: Context): void {
  const [first, second] = choices.filter(({ isSet }) => isSet);
  if (!first || !second) return;
  report.forbidden(second, `${second.label} cannot be set together with ${first.label}`, 'Keep only one of them.', {
    field: first,
    message: `${first.label} is set here`,
  });
}

/** Exactly one of the parent's `keys` must be set. */
export function checkExactlyOne<T>(parent: Field<T>, keys: readonly (keyof T & string)[], context: Context): void {
  const choices = keys.map((key) => parent.at(key)).filter(({ isSet }) => isSet);
  if (choices.length > 1) checkAtMostOne(choices, context);
  else if (choices.length === 0)
    context.report.required(parent, `${parent.label} needs ${listOf(keys, 'or')}`, 'Set exactly one of them.');
}

/** The field may be set only while `selector`, such as a `type`, has one of the `wanted` values. */
export function checkOnlyWith(
  field: Field<unknown>,
  selector: Field<string>,
  wanted: readonly string[],
  { report }: Context,
): void {
  if (!field.isSet || wanted.includes(selector.value ?? '')) return;
  const choices = listOf(wanted.map(quote), 'or');
  report.forbidden(
    field,
    `${field.label} needs ${selector.label} ${choices}, and ${selector.label} is ${selector.isWritten ? shown(selector) : 'not set'}`,
    `Remove it, or set ${selector.label} to ${choices}.`,
    { field: selector, message: `the ${selector.label}` },
  );
}
