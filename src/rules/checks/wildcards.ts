import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { shown } from './describe.ts';
import { checkRequired } from './strings.ts';

/** A list that holds some words, or else `*` alone. */
export function checkWildcardList(list: Field<readonly string[]>, help: string, context: Context): void {
  checkRequired(list, context, help);
  checkStandsAlone(list, '*', context);
}

export function checkStandsAlone(list: Field<readonly string[]>, wildcard: string, { report }: Context): void {
  const entries = list.items();
  const cover = entries.find(({ value }) => value === wildcard);
  const other = entries.find((entry) => entry !== cover);
  if (!cover || !other) return;
  const related = { field: other, message: 'covered entry' };
  if (other.value === wildcard) {
    report.invalid(list, `the wildcard ${shown(cover)} is listed twice`, 'Remove one of the two.', related);
  } else {
    const message = `${shown(other)} cannot be listed beside ${shown(cover)}, which already covers it`;
    report.invalid(list, message, `Remove ${shown(other)} or, to match less, ${shown(cover)}.`, related);
  }
}
