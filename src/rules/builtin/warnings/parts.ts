import type { Field } from '../../../model/field.ts';
import { kindKey } from '../../../model/resource.ts';
import type { Context, Rule, Selector } from '../../../model/rule.ts';

/** What a rule checks on some of its kinds. */
type Part = Pick<Rule, 'on' | 'check'>;

export function part<T>(on: Selector<T>, check: (subject: Field<T>, context: Context) => void): Part {
  return { on, check };
}

/** The `on` and `check` of a rule that looks for one defect in kinds of different types. */
export function combine(...parts: readonly Part[]): Part {
  const isForEveryKind = parts.some(({ on }) => !on.kinds);
  return {
    on: { kinds: isForEveryKind ? undefined : parts.flatMap(({ on }) => on.kinds ?? []), select: (object) => [object] },
    check(object, context): void {
      const key = kindKey(object.resource.id);
      for (const { on, check } of parts) {
        if (on.kinds?.includes(key) ?? true) for (const subject of on.select(object)) check(subject, context);
      }
    },
  };
}
