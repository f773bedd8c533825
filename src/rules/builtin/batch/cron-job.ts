import { cronSchedule } from '../../../kube/cron.ts';
import type { CronJob, JobSpec } from '../../../kube/generated/batch-v1.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkNameLength, nameOf } from '../../checks/object-name.ts';
import { checkEnum, checkFormat, checkRequired } from '../../checks/strings.ts';
import { checkTimeZone } from '../../checks/time-zone.ts';
import { kind } from '../../selectors.ts';
import { checkIndexedHostNames } from './indexes.ts';
import { checkJobSpec } from './job-spec.ts';

const LONGEST_NAME = 52;
/** A Job is named after its CronJob and its time, in minutes since 1970. */
const JOB_SUFFIX = '-29000000';

export const invalidCronJob: Rule<CronJob> = defineRule<CronJob>({
  id: 'builtin/invalid-cron-job',
  severity: 'error',
  summary: 'A CronJob that the API server would refuse.',
  details: `The schedule has five fields, or is a macro such as \`@daily\` or \`@every 90m\`. It has no seconds, no \`L\`, \`W\` or \`#\`, and
no 7 for Sunday. Its zone goes in \`timeZone\`, spelt as in the IANA database, capitals included. The name has at most 52
characters. The Job template follows the rules of a Job, and takes no selector.`,
  upstream: 'kubernetes: pkg/apis/batch/validation, ValidateCronJobCreate',
  on: kind('batch/v1/CronJob'),
  check(cronJob, context): void {
    checkNameLength(nameOf(cronJob.at('metadata')), LONGEST_NAME, "its Jobs' names add a time stamp to it", context);
    const spec = cronJob.at('spec');
    checkSchedule(spec.at('schedule'), context);
    checkTimeZone(spec.at('timeZone'), context);
    checkEnum(spec.at('concurrencyPolicy'), ['Allow', 'Forbid', 'Replace'], context);
    for (const key of ['startingDeadlineSeconds', 'successfulJobsHistoryLimit', 'failedJobsHistoryLimit'] as const) {
      checkAtLeast(spec.at(key), 0, context);
    }
    checkJobSpec(spec.at('jobTemplate').at('spec'), context);
    checkNoSelector(spec.at('jobTemplate').at('spec'), context);
  },
});

export const unusableCronJobName: Rule<CronJob> = defineRule<CronJob>({
  id: 'builtin/unusable-cron-job-name',
  severity: 'warning',
  summary: 'A name that the API server accepts for a CronJob, and refuses for its Indexed Jobs.',
  details: `The host name of each Pod is the CronJob's name, a time stamp of 8 digits and the Pod's index, joined by dashes. It must be
a DNS label: at most 63 characters, and no dots. Otherwise the CronJob applies, and every Job that it starts is refused.`,
  on: kind('batch/v1/CronJob'),
  check(cronJob, context): void {
    const spec = cronJob.at('spec').at('jobTemplate').at('spec');
    checkIndexedHostNames(nameOf(cronJob.at('metadata')), JOB_SUFFIX, spec, context);
  },
});

function checkSchedule(schedule: Field<string>, context: Context): void {
  checkRequired(schedule, context, cronSchedule.help);
  if (schedule.value?.includes('TZ')) {
    const help = 'Remove TZ or CRON_TZ from the schedule, and name the zone in spec.timeZone.';
    context.report.invalid(schedule, `${named(schedule)} names a time zone`, help);
  }
  checkFormat(schedule, cronSchedule, context);
}

function checkNoSelector(spec: Field<JobSpec>, { report }: Context): void {
  const selector = spec.at('selector');
  const manual = spec.at('manualSelector');
  const help = 'Remove it: the server writes a selector for each Job.';
  if (selector.isSet) report.forbidden(selector, "a CronJob's Jobs cannot have a selector", help);
  if (manual.value) report.forbidden(manual, "a CronJob's Jobs cannot have manualSelector", help);
}
