import { type IntOrString, parsePercent } from '../../kube/int-or-string.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from './describe.ts';

// Each check passes over a field that is not set. Where the server takes that for 0, pass `field.or(0)`.

export function checkAtLeast(field: Field<number>, least: number, { report }: Context): void {
  if (field.value === undefined || field.value >= least) return;
  const help = `Set it to ${least} or more.`;
  if (isLeftOut(field)) report.required(field, `${field.label} is required`, help);
  else report.invalid(field, `${named(field)} is ${least === 0 ? 'negative' : `less than ${least}`}`, help);
}

export function checkRange(field: Field<number>, least: number, most: number, { report }: Context): void {
  if (field.value === undefined || (field.value >= least && field.value <= most)) return;
  const help = `Set it to a number from ${least} to ${most}.`;
  if (isLeftOut(field)) report.required(field, `${field.label} is required`, help);
  else report.invalid(field, `${named(field)} is outside the range ${least} to ${most}`, help);
}

/** A number from the JSON in an annotation is not a written field either, so only a zero counts. */
function isLeftOut(field: Field<number>): boolean {
  return field.value === 0 && !field.isWritten;
}

/** A count such as `2`, or a share such as `"25%"`, which may have to stay within `mostPercent`. */
export function checkCountOrPercent(field: Field<IntOrString>, context: Context, mostPercent?: number): void {
  const { value } = field;
  if (typeof value !== 'string') {
    checkAtLeast(field.with(value), 0, context);
    return;
  }
  const percent = parsePercent(value);
  if (percent === undefined) {
    const help = /^\d+$/.test(value)
      ? 'Remove the quotes, or add "%".'
      : 'Write a number such as 2, or a share such as "25%".';
    context.report.invalid(field, `${named(field)} is neither a number nor a percentage`, help);
  } else if (mostPercent !== undefined && percent > mostPercent) {
    context.report.invalid(field, `${named(field)} is more than ${mostPercent}%`, `Use at most "${mostPercent}%".`);
  }
}
