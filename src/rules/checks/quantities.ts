import { nanosOf } from '../../kube/quantity.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { named } from './describe.ts';

export function checkNotNegativeQuantity(field: Field<string>, { report }: Context): void {
  if (nanosOf(field.value) < 0n) report.invalid(field, `${named(field)} is negative`, 'Use zero or more.');
}

export function checkPositiveQuantity(field: Field<string>, { report }: Context): void {
  if (field.isSet && nanosOf(field.value) <= 0n) {
    report.invalid(field, `${named(field)} is not more than zero`, 'Use an amount above zero.');
  }
}
