import type { CronJob, Job, JobSpec } from '../generated/batch-v1.ts';
import { JOB_NAME_LABELS } from '../job-labels.ts';
import { labelValue } from '../names.ts';
import { defaultPodTemplate } from './pod.ts';
import type { DefaultsTable, Draft } from './table.ts';

const LARGEST_INT32 = 2 ** 31 - 1;
const TEMPLATE_CONDITIONS_DEFAULTED_SINCE = 34;

export const batchDefaults: DefaultsTable = {
  'batch/v1/CronJob': defaultCronJob,
  'batch/v1/Job': defaultJob,
};

function defaultJob(job: Draft<Job>): void {
  job.spec ??= {};
  const { spec } = job;
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : LARGEST_INT32;
  spec.completionMode ??= 'NonIndexed';
  spec.suspend ??= false;
  spec.manualSelector ??= false;
  spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed';
  defaultConditionPatterns(spec);

  spec.template ??= {};
  defaultPodTemplate(spec.template);
  // The UID is unknown until the Job exists. A name that is unfit for a label is reported as a name.
  const name = job.metadata?.name;
  if (!spec.manualSelector && name && !labelValue.faultOf(name)) {
    const generated = Object.fromEntries(JOB_NAME_LABELS.map((key) => [key, name]));
    spec.template.metadata = { ...spec.template.metadata, labels: { ...generated, ...spec.template.metadata?.labels } };
  }
}

/** A Job's own defaults wait until the CronJob creates one. */
function defaultCronJob(cronJob: Draft<CronJob>, minor: number): void {
  cronJob.spec = { suspend: false, successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1, ...cronJob.spec };
  const { spec } = cronJob;
  spec.concurrencyPolicy ||= 'Allow';
  spec.jobTemplate ??= {};
  spec.jobTemplate.spec ??= {};
  if (minor >= TEMPLATE_CONDITIONS_DEFAULTED_SINCE) defaultConditionPatterns(spec.jobTemplate.spec);
  spec.jobTemplate.spec.template ??= {};
  defaultPodTemplate(spec.jobTemplate.spec.template);
}

function defaultConditionPatterns(spec: Draft<JobSpec>): void {
  for (const rule of spec.podFailurePolicy?.rules ?? []) {
    for (const pattern of rule.onPodConditions ?? []) pattern.status ||= 'True';
  }
}
