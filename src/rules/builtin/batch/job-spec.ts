import type { JobSpec } from '../../../kube/generated/batch-v1.ts';
import { domainPrefixedPath } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { recasing } from '../../../model/finding.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkByteLength, checkEnum, checkFormat } from '../../checks/strings.ts';
import { checkFailurePolicy } from './failure-policy.ts';
import { checkCompletionMode } from './indexes.ts';

const MANAGER_BYTE_LIMIT = 63;

const COUNTS = [
  'parallelism',
  'completions',
  'activeDeadlineSeconds',
  'backoffLimit',
  'backoffLimitPerIndex',
  'maxFailedIndexes',
  'ttlSecondsAfterFinished',
] as const;

/** All but the selector, for a Job and for a CronJob's template of one. */
export function checkJobSpec(spec: Field<JobSpec>, context: Context): void {
  for (const key of COUNTS) checkAtLeast(spec.at(key), 0, context);
  checkFormat(spec.at('managedBy'), domainPrefixedPath, context);
  checkByteLength(spec.at('managedBy'), MANAGER_BYTE_LIMIT, context);
  checkEnum(spec.at('podReplacementPolicy'), ['TerminatingOrFailed', 'Failed'], context);
  checkRestartPolicy(spec, context);
  checkCompletionMode(spec, context);
  if (spec.value?.podFailurePolicy) checkFailurePolicy(spec, context);
}

function checkRestartPolicy(spec: Field<JobSpec>, { report }: Context): void {
  const pod = spec.at('template').at('spec');
  const policy = pod.at('restartPolicy');
  // A Pod spec that is missing as a whole is reported as such.
  if (policy.value === 'Never' || policy.value === 'OnFailure' || !pod.isWritten) return;
  const help = spec.value?.podFailurePolicy ? 'Set it to "Never".' : 'Set it to "Never" or "OnFailure".';
  if (policy.isWritten && policy.value !== 'Always') {
    const remedy = recasing(policy.value ?? '', spec.value?.podFailurePolicy ? ['Never'] : ['Never', 'OnFailure']);
    report.unsupported(policy, `${named(policy)} is not supported`, help, undefined, remedy);
  } else {
    report.required(policy, `a Job's Pods need a restartPolicy other than "Always", which is the default`, help);
  }
}
