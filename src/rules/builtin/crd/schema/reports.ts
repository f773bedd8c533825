import type { Field } from '../../../../model/field.ts';
import { REASONS } from '../../../../model/finding.ts';
import type { Context } from '../../../../model/rule.ts';

/** A context that shows each reported field to `place`, and reports on the field that it returns. */
export function intercepted(context: Context, place: (field: Field<unknown>) => Field<unknown>): Context {
  const report = { ...context.report };
  for (const reason of REASONS) {
    report[reason] = (field, ...rest) => context.report[reason](place(field), ...rest);
  }
  return { ...context, report };
}
