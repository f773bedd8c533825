import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { shown } from './describe.ts';
import { checkRequired } from './strings.ts';

/** A list that holds some words, or else `*` alone. */
export function checkWildcardList(list: Field<readonly string[]>, help: string, context: Context): void {
  checkRequired(list, context, help);
  checkStandsAlone(list, '*', context);
}

export function checkStandsAlone(list: Field<readonly string[]>, wildcard: string, context: Context): void {
  const entries = list.items();
  const cover = entries.find(({ value }) => value === wildcard);
  const other = entries.find((entry) => entry !== cover);
  if (cover && other) reportOverlap(list, cover, other, context);
}

/** `at` is the list, or the covered entry. */
export function reportOverlap(
  at: Field<unknown>,
  cover: Field<string>,
  covered: Field<string>,
  { report }: Context,
): void {
  const related =
    at === covered ? { field: cover, message: 'the wildcard' } : { field: covered, message: 'covered entry' };
  if (cover.value === covered.value) {
    report.invalid(at, `the wildcard ${shown(cover)} is listed twice`, 'Remove one of the two.', related);
  } else {
    const message = `${shown(covered)} cannot be listed beside ${shown(cover)}, which already covers it`;
    report.invalid(at, message, `Remove ${shown(covered)} or, to match less, ${shown(cover)}.`, related);
  }
}
