import type { DiffPlace, EffectType } from '../../model/diff.ts';
import { isJsonArray, type Json, scalarText } from '../../model/json.ts';
import { memberAt } from '../../model/path.ts';
import type { ObjectChange } from './objects.ts';

/** An object that differs, with its two sides as they may be shown: without noise, and with stand-ins for secrets. */
export interface Compared extends ObjectChange {
  readonly place: DiffPlace;
  readonly old: Json | undefined;
  readonly next: Json | undefined;
}

/** Something that holds for one subject. Those with the same words become one line, which names all their subjects. */
export interface Statement {
  readonly type: EffectType;
  /** The words before the subjects, and those after them. */
  readonly words: readonly [string, string];
  /** Its `object` is the subject. */
  readonly place: DiffPlace;
  /** It goes after the others of its type. */
  readonly isRoutine?: boolean;
}

/** What lies at a path such as `spec.rules.*.host`, in a value that may have any shape. */
export function valuesAt(root: Json | undefined, path: string): Json[] {
  return path.split('.').reduce<Json[]>(
    (values, step) =>
      values.flatMap((value) => {
        if (step === '*') return isJsonArray(value) ? value : [];
        const member = memberAt(value, step) ?? null;
        return member === null ? [] : [member];
      }),
    root === undefined ? [] : [root],
  );
}

export function textsAt(root: Json | undefined, path: string): string[] {
  return valuesAt(root, path).map(scalarText);
}

/** Empty where there is none. */
export function firstTextAt(root: Json | undefined, path: string): string {
  return textsAt(root, path)[0] ?? '';
}
