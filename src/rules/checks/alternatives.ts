import type { Field } from '../../model/field.ts';
import { objectOrEmpty } from '../../model/json.ts';
import type { Context } from '../../model/rule.ts';
import { nearest } from '../../model/spelling.ts';
import { listOf, quote, someOf } from '../../model/wording.ts';

// These are for an operator's types, which gain alternatives with its releases. They report on the map, as a CRD
// does, so that one fault gives one finding.

const MOST_SHOWN = 10;

/**
 * At least one of the keys must be set. `others` are the rest of the map's fields: a key that is none of them, and
 * resembles no alternative, may be one that a later release has.
 */
export function checkAnyOf<T>(
  parent: Field<T>,
  keys: readonly (keyof T & string)[],
  { report }: Context,
  others: readonly string[] = [],
): void {
  const choices = keys.map((key) => parent.at(key));
  if (choices.some(({ isSet }) => isSet)) return;
  const strays = Object.entries(objectOrEmpty(parent.written)).filter(([key]) => !others.includes(key));
  if (strays.some(([key, value]) => value !== null && !nearest(key, keys))) return;
  const [help = 'Add one of them.'] = strays.flatMap(([key]) => {
    const meant = nearest(key, keys);
    if (!meant) return [];
    return meant === key
      ? `Give ${key} a value: without one, it is dropped.`
      : `Did you mean ${quote(meant)}, and not ${quote(key)}?`;
  });
  const wanted = keys.length > MOST_SHOWN ? `one of ${someOf(keys, MOST_SHOWN)}` : listOf(keys, 'or');
  report.required(parent.restingOn(...choices), `${parent.label} needs ${wanted}`, help);
}

/** At most one of the keys may be set. */
export function checkNotSeveral<T>(parent: Field<T>, keys: readonly (keyof T & string)[], { report }: Context): void {
  const set = keys.filter((key) => parent.at(key).isSet);
  if (set.length < 2) return;
  report.forbidden(parent, `${parent.label} cannot have ${listOf(set, 'and')} together`, 'Keep only one of them.');
}

export function checkOneOf<T>(
  parent: Field<T>,
  keys: readonly (keyof T & string)[],
  context: Context,
  others?: readonly string[],
): void {
  checkAnyOf(parent, keys, context, others);
  checkNotSeveral(parent, keys, context);
}
