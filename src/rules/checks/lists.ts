import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { count } from '../../model/wording.ts';
import { named } from './describe.ts';

/** Each item whose key an earlier one has, with that earlier one. An item with no key repeats nothing. */
export function repeats<T>(
  items: readonly T[],
  keyOf: (item: T) => string | number | undefined,
): [repeat: T, first: T][] {
  if (items.length < 2) return [];
  const firsts = new Map<string | number, T>();
  const found: [T, T][] = [];
  for (const item of items) {
    const key = keyOf(item);
    if (key === undefined) continue;
    const first = firsts.get(key);
    if (first === undefined) firsts.set(key, item);
    else found.push([item, first]);
  }
  return found;
}

/** No two of the fields may have one value. Empty strings are left to the check that requires the field. */
export function checkUnique(fields: readonly Field<string | number>[], { report }: Context, noun?: string): void {
  for (const [repeat, first] of repeats(fields, ({ value }) => (value === '' ? undefined : value))) {
    report.duplicate(repeat, `${named(repeat, noun)} is used twice`, 'Change or remove one of the two.', {
      field: first,
      message: 'first used here',
    });
  }
}

/** For a list or a map. */
export function checkMaxItems(field: Field<object>, most: number, { report }: Context): void {
  const size = Object.keys(field.value ?? {}).length;
  if (size <= most) return;
  const message = `${field.label} has ${count(size, 'entry', 'entries')}, and the limit is ${most}`;
  report.tooLong(field, message, `Keep at most ${most}.`);
}
