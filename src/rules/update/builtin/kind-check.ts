import type { UpdateRule } from '../../../model/change.ts';
import { kindKey } from '../../../model/resource.ts';
import type { Selector } from '../../../model/rule.ts';

/** What one rule checks on some kinds. */
export type KindCheck = Pick<UpdateRule, 'on' | 'check'>;

export function forKind<T>(on: Selector<T>, check: UpdateRule<T>['check']): KindCheck {
  const typed: Pick<UpdateRule<T>, 'on' | 'check'> = { on, check };
  return typed;
}

export function allOf(checks: readonly KindCheck[]): KindCheck {
  return {
    on: { kinds: checks.flatMap(({ on }) => on.kinds ?? []), select: (object) => [object] },
    check(next, previous, context): void {
      const key = kindKey(next.resource.id);
      for (const { on, check } of checks) if (on.kinds?.includes(key)) check(next, previous, context);
    },
  };
}
