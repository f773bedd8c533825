import type { Field } from '../../../../model/field.ts';
import type { Context } from '../../../../model/rule.ts';
import { checkAtMostOne } from '../../../checks/choices.ts';
import { checkRequired } from '../../../checks/strings.ts';

type Check<T> = (source: Field<T>, context: Context) => void;

/** The check of each source that a `T` can have. */
export type SourceTable<T> = { readonly [K in keyof T]?: Check<NonNullable<T[K]>> };

/** Checks the one source that is set, or blames the second one written. Returns whether there is any. */
export function checkSource<T>(holder: Field<T>, table: SourceTable<T>, context: Context): boolean {
  if (holder.value === undefined) return false;
  const sources: T = holder.value;
  const keys: Extract<keyof T, string>[] = [];
  for (const key in sources) if (Object.hasOwn(table, key) && holder.at(key).isSet) keys.push(key);
  const [key] = keys;
  if (key === undefined) return false;
  if (keys.length === 1) table[key]?.(holder.at(key), context);
  else
    checkAtMostOne(
      keys.map((each) => holder.at(each)),
      context,
    );
  return true;
}

export function checkFilled<T>(source: Field<T>, keys: readonly (keyof T & string)[], context: Context): void {
  if (!source.isSet) return;
  for (const key of keys) checkRequired(source.at(key), context, `Set ${source.label}.${key}.`);
}

/** The check of a source that only has to have some fields. */
export function needs<T>(...keys: readonly (keyof T & string)[]): Check<T> {
  return (source, context) => checkFilled(source, keys, context);
}
