import { goDuration, parseDuration } from '../../kube/duration.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from './describe.ts';
import { checkFormat } from './strings.ts';

/** A duration in Go's notation that is not negative. */
export function checkTimeSpan(field: Field<string>, context: Context): void {
  checkFormat(field, goDuration, context);
  if ((parseDuration(field.value ?? '') ?? 0n) < 0n)
    context.report.invalid(field, `${named(field)} is negative`, 'Remove the sign.');
}
