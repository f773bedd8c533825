import type { Job, JobSpec } from '../../../kube/generated/batch-v1.ts';
import { JOB_NAME_LABELS, JOB_UID_LABELS } from '../../../kube/job-labels.ts';
import { type Labels, selects } from '../../../kube/label-selector.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { shown } from '../../checks/describe.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkNameLength, nameOf } from '../../checks/object-name.ts';
import { checkRequired } from '../../checks/strings.ts';
import { checkSelectsTemplate } from '../../checks/template-labels.ts';
import { kind } from '../../selectors.ts';
import { checkIndexedHostNames } from './indexes.ts';
import { checkJobSpec } from './job-spec.ts';

const LONGEST_LABEL_VALUE = 63;
/** Stands for the UID that the server will choose, which no manifest can know. */
const FRESH_UID = '\0';

export const invalidJob: Rule<Job> = defineRule<Job>({
  id: 'builtin/invalid-job',
  severity: 'error',
  summary: 'A Job that the API server would refuse.',
  details: `The Pods need a \`restartPolicy\` of \`Never\` or \`OnFailure\`, and \`Never\` under a \`podFailurePolicy\`. Limits per index and a
\`successPolicy\` need \`completionMode: Indexed\`. Unless \`manualSelector\` is true, the server writes the selector and the
\`job-name\` and \`controller-uid\` labels itself: a Job that was exported from a cluster is refused until they are removed, and the
name has at most 63 characters.`,
  upstream: 'kubernetes: pkg/apis/batch/validation, ValidateJob',
  on: kind('batch/v1/Job'),
  check(job, context): void {
    const name = nameOf(job.at('metadata'));
    const spec = job.at('spec');
    checkJobSpec(spec, context);
    checkIndexedHostNames(name, '', spec, context);
    if (spec.value?.manualSelector) checkManualSelector(spec, context);
    else checkGeneratedSelector(name, spec, context);
  },
});

function checkManualSelector(spec: Field<JobSpec>, context: Context): void {
  const selector = spec.at('selector');
  checkRequired(selector, context, 'Set selector, or remove manualSelector so that the server writes one.');
  checkLabelSelector(selector, context);
  checkSelectsTemplate(selector, labelsOf(spec), context);
}

function checkGeneratedSelector(name: Field<string>, spec: Field<JobSpec>, context: Context): void {
  checkNameLength(name, LONGEST_LABEL_VALUE, "it becomes a label of the Job's Pods", context);
  const generated: Labels = Object.fromEntries([
    ...JOB_NAME_LABELS.map((key) => [key, name.value]),
    ...JOB_UID_LABELS.map((key) => [key, FRESH_UID]),
  ]);
  const labels = labelsOf(spec);
  const clash = labels.entries().find(({ key, value }) => Object.hasOwn(generated, key) && value !== generated[key]);
  if (clash) {
    const source = JOB_UID_LABELS.includes(clash.key) ? 'UID' : 'name';
    context.report.invalid(
      source === 'name' ? clash.restingOn(name) : clash,
      `label ${quote(clash.key)} is ${shown(clash)}, and must be the new Job's ${source}`,
      'Remove the job-name and controller-uid labels, with or without their prefix: the server adds them.',
    );
  }

  const selector = spec.at('selector');
  if (selects(selector.value ?? {}, generated)) {
    checkLabelSelector(selector, context);
    checkSelectsTemplate(selector, labels.with({ ...labels.value, ...generated }), context);
  } else {
    const help = 'Remove selector, or set manualSelector to true.';
    const demands = [
      ...Object.keys(selector.value?.matchLabels ?? {}),
      ...(selector.value?.matchExpressions ?? []).map(({ key = '' }) => key),
    ];
    const field = demands.some((key) => JOB_NAME_LABELS.includes(key)) ? selector.restingOn(name) : selector;
    context.report.invalid(field, "the server writes a Job's selector itself, and this one contradicts it", help);
  }
}

function labelsOf(spec: Field<JobSpec>): Field<Labels> {
  return spec.at('template').at('metadata').at('labels');
}
