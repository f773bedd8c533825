import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { listOf } from '../../model/wording.ts';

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
  const choices = keys.map((key) => parent.at(key));
  if (choices.some(({ isSet }) => isSet)) checkAtMostOne(choices, context);
  else context.report.required(parent, `${parent.label} needs ${listOf(keys, 'or')}`, 'Set exactly one of them.');
}
