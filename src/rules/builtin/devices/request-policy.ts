import type { CapacityRequestPolicy, Device } from '../../../kube/generated/resource-v1.ts';
import { nanosOf, roundUp, UNIT } from '../../../kube/quantity.ts';
import { hasReached } from '../../../kube/server.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, reportBy } from '../../../model/rule.ts';
import { checkAtMostOne } from '../../checks/choices.ts';
import { named } from '../../checks/describe.ts';
import { checkMaxItems, checkUnique } from '../../checks/lists.ts';
import { checkPositiveQuantity } from '../../checks/quantities.ts';
import { checkRequired } from '../../checks/strings.ts';

const MOST_VALUES = 10;
const FRACTIONS_SINCE = 37;

/** How much of each capacity of a shared device one claim may ask for. */
export function checkRequestPolicies(device: Field<Device>, context: Context): void {
  for (const capacity of device.at('capacity').entries()) {
    const policy = capacity.at('requestPolicy');
    if (!policy.isSet) continue;
    if (device.value?.allowMultipleAllocations)
      checkPolicy(policy, capacity.at('value').or('0'), withOneReport(context));
    else context.report.forbidden(policy, 'only a shared device has a requestPolicy', 'Set allowMultipleAllocations.');
  }
}

/** One wrong amount is at odds with several others. */
function withOneReport(context: Context): Context {
  let reports = 0;
  const report = reportBy((reason) => (...fault) => {
    if (reports++ === 0) context.report[reason](...fault);
  });
  return { ...context, report };
}

function checkPolicy(policy: Field<CapacityRequestPolicy>, total: Field<string>, context: Context): void {
  const [values, range] = [policy.at('validValues'), policy.at('validRange')];
  const hasValues = Boolean(values.value?.length);
  if (hasValues) checkAtMostOne([values, range], context);
  if ((!hasValues && !range.isSet) || !checkRequired(policy.at('default'), context)) return;
  if (hasValues) checkValues(policy, total, context);
  else checkValidRange(policy, total, context);
}

function checkValues(policy: Field<CapacityRequestPolicy>, total: Field<string>, context: Context): void {
  const [usual, values] = [policy.at('default'), policy.at('validValues').items()];
  checkMaxItems(policy.at('validValues'), MOST_VALUES, context);
  for (const [index, value] of values.entries()) {
    checkAtMost(value, total, context);
    checkAtMost(value, values[index + 1] ?? value, context, 'List the values from the least to the greatest.');
  }
  checkUnique(
    values.map((value) => value.with(String(Number(countedNanos(value, context)) / Number(UNIT)))),
    context,
  );
  if (!values.some(({ value }) => nanosOf(value) === nanosOf(usual.value)))
    context.report.invalid(usual, `${named(usual)} is not among the validValues`, 'Use one of them.');
}

function checkValidRange(policy: Field<CapacityRequestPolicy>, total: Field<string>, context: Context): void {
  const [usual, range] = [policy.at('default'), policy.at('validRange')];
  const [least, most, step] = [range.at('min'), range.at('max'), range.at('step')];
  if (!checkRequired(least, context)) return;
  checkAtMost(least, total, context);
  checkAtMost(least, usual, context);
  if (most.isSet) {
    checkAtMost(most, total, context);
    checkAtMost(usual, most, context);
  }
  if (!step.isSet) return;
  if (hasReached(context.minor, FRACTIONS_SINCE) || nanosOf(step.value) === 0n) checkPositiveQuantity(step, context);
  if (nanosOf(least.value) + nanosOf(step.value) > nanosOf(total.value))
    context.report.invalid(step, `one ${named(step)} from min is more than the device has`, 'Use a smaller step.');
  const stride = countedNanos(step, context);
  for (const bound of [usual, most].filter(({ isSet }) => isSet && stride !== 0n)) {
    if ((countedNanos(bound, context) - countedNanos(least, context)) % stride === 0n) continue;
    const message = `${named(bound)} is no whole number of steps from ${named(least)}`;
    context.report.invalid(bound, message, 'Change it, or the step.', { field: step, message: 'the step' });
  }
}

/** Older servers count in whole units. */
function countedNanos({ value }: Field<string>, { minor }: Context): bigint {
  const nanos = nanosOf(value);
  return nanos % UNIT === 0n || hasReached(minor, FRACTIONS_SINCE) ? nanos : roundUp(nanos, UNIT);
}

function checkAtMost(amount: Field<string>, limit: Field<string>, { report }: Context, help?: string): void {
  if (nanosOf(amount.value) <= nanosOf(limit.value)) return;
  const message = `${named(amount)} is more than ${named(limit)}`;
  report.invalid(amount, message, help ?? 'Change one of the two.', { field: limit, message: limit.label });
}
