import type { JobSpec } from '../../../kube/generated/batch-v1.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkNameLength } from '../../checks/object-name.ts';
import { checkEnum, checkRequired } from '../../checks/strings.ts';
import { checkSuccessPolicy, checkWithinCompletions } from './success-policy.ts';

const LONGEST_HOST_NAME = 63;
/** The status lists failed and running indexes one by one, and these limits keep it small enough to store. */
const MOST_LISTED = 100_000;
const MOST_LISTED_IN_A_LARGE_JOB = 10_000;

const INDEXED_ONLY = ['backoffLimitPerIndex', 'maxFailedIndexes', 'successPolicy'] as const;

export function checkCompletionMode(spec: Field<JobSpec>, context: Context): void {
  const mode = spec.at('completionMode');
  checkEnum(mode, ['NonIndexed', 'Indexed'], context);
  if (mode.value === 'Indexed') {
    checkIndexed(spec, context);
    return;
  }
  const stray = INDEXED_ONLY.map((key) => spec.at(key)).find(({ isSet }) => isSet);
  if (!stray) return;
  const help = `Set completionMode to "Indexed", or remove ${stray.label}.`;
  context.report.forbidden(stray, `${stray.label} is only for an Indexed Job`, help, {
    field: mode,
    message: 'the completion mode',
  });
}

function checkIndexed(spec: Field<JobSpec>, context: Context): void {
  const completions = spec.at('completions');
  const failures = spec.at('maxFailedIndexes');
  const retries = spec.at('backoffLimitPerIndex');
  checkRequired(completions, context, 'Set it to the number of indexes, which an Indexed Job must know.');
  if (failures.isSet) {
    checkRequired(retries, context, 'Set it to the number of retries for each index, or remove maxFailedIndexes.');
  }
  checkWithinCompletions(failures, completions, context);

  const isLarge = retries.isSet && (completions.value ?? 0) > MOST_LISTED;
  const large = `a Job with backoffLimitPerIndex and more than ${MOST_LISTED} completions`;
  const most = isLarge ? MOST_LISTED_IN_A_LARGE_JOB : MOST_LISTED;
  if (isLarge) checkRequired(failures, context, `Set it to at most ${most}, as ${large} must.`);
  for (const field of [spec.at('parallelism'), failures]) {
    if ((field.value ?? 0) <= most) continue;
    const message = `${named(field)} is too high for ${isLarge ? large : 'an Indexed Job'}`;
    context.report.invalid(field, message, `Use at most ${most}.`);
  }
  if (spec.value?.successPolicy) checkSuccessPolicy(spec.at('successPolicy'), completions, context);
}

/** A Pod of an Indexed Job has the host name NAME-INDEX. `suffix` is what a CronJob adds to its own name for the Job's. */
export function checkIndexedHostNames(
  name: Field<string>,
  suffix: string,
  spec: Field<JobSpec>,
  context: Context,
): void {
  const { completionMode, completions = 0 } = spec.value ?? {};
  if (completionMode !== 'Indexed' || completions <= 0) return;
  const why = "it starts the host names of an Indexed Job's Pods";
  if (name.value?.includes('.'))
    context.report.invalid(name, `the name cannot contain "." because ${why}`, 'Use "-" instead.');
  checkNameLength(name, LONGEST_HOST_NAME - `${suffix}-${completions - 1}`.length, why, context);
}
