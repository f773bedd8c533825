import { remembered } from '../../../model/collections.ts';
import type { Field } from '../../../model/field.ts';
import { kindKey } from '../../../model/resource.ts';
import type { Context, Rule, Selector } from '../../../model/rule.ts';
import { everyObject } from '../../selectors.ts';

/** What a rule checks on some of its kinds. */
export type KindCheck = Pick<Rule, 'on' | 'check'>;

export function part<T>(on: Selector<T>, check: (subject: Field<T>, context: Context) => void): KindCheck {
  return { on, check };
}

/** The `on` and `check` of a rule that looks for one defect in kinds of different types. */
export function combine(...parts: readonly KindCheck[]): KindCheck {
  const isForEveryKind = parts.some(({ on }) => !on.kinds);
  const partsByKind = new Map<string, readonly KindCheck[]>();
  const partsFor = (key: string): KindCheck[] => parts.filter(({ on }) => on.kinds?.includes(key) ?? true);
  return {
    on: { ...everyObject(), kinds: isForEveryKind ? undefined : parts.flatMap(({ on }) => on.kinds ?? []) },
    check(object, context): void {
      const key = kindKey(object.resource.id);
      const own = remembered(partsByKind, key, partsFor);
      for (const { on, check } of own) for (const subject of on.select(object)) check(subject, context);
    },
  };
}
