import type { DaemonSet } from '../../../kube/generated/apps-v1.ts';
import type { CronJob } from '../../../kube/generated/batch-v1.ts';
import { JOB_NAME_LABELS, JOB_UID_LABELS } from '../../../kube/job-labels.ts';
import { defineRule, type Rule, reportBy } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { checkAnnotations, checkLabels } from '../../checks/labels.ts';
import { checkNameLength, nameOf } from '../../checks/object-name.ts';
import { kind } from '../../selectors.ts';

/** A name holds 253 characters, and the dash and the revision's hash take up to 11. */
const LONGEST_DAEMON_SET_NAME = 242;

export const unusableDaemonSetName: Rule<DaemonSet> = defineRule<DaemonSet>({
  id: 'builtin/unusable-daemon-set-name',
  severity: 'warning',
  summary: 'A name that the API server accepts for a DaemonSet, and that leaves no room for its revisions.',
  details: `Before it makes a Pod, the controller stores a ControllerRevision under the DaemonSet's name, a dash and a hash of up to
10 characters. A name holds 253, so with more than 242 the DaemonSet applies and gets no Pods. No event says why.`,
  on: kind('apps/v1/DaemonSet'),
  check(daemonSet, context): void {
    const why = "its revisions' names add a hash to it";
    checkNameLength(nameOf(daemonSet.at('metadata')), LONGEST_DAEMON_SET_NAME, why, context);
  },
});

export const unusableJobTemplate: Rule<CronJob> = defineRule<CronJob>({
  id: 'builtin/unusable-job-template',
  severity: 'warning',
  summary: 'A CronJob that the API server accepts, although it would refuse every Job made from it.',
  details: `The server does not check the labels and annotations under \`jobTemplate.metadata\` until a Job has them. It also takes the
labels \`job-name\` and \`controller-uid\` in the Pod template, which in a Job must be those that the server gives it.`,
  upstream: 'kubernetes: pkg/apis/batch/validation, ValidateJob',
  on: kind('batch/v1/CronJob'),
  check(cronJob, context): void {
    const report = reportBy((reason) => (field, message, help, related, remedy) => {
      context.report[reason](field, `every Job from this template would be refused: ${message}`, help, related, remedy);
    });
    const job = cronJob.at('spec').at('jobTemplate');
    checkLabels(job.at('metadata').at('labels'), { ...context, report });
    checkAnnotations(job.at('metadata').at('annotations'), { ...context, report });
    for (const label of job.at('spec').at('template').at('metadata').at('labels').entries()) {
      if (!JOB_NAME_LABELS.includes(label.key) && !JOB_UID_LABELS.includes(label.key)) continue;
      report.invalid(label.asKey(), `the label ${quote(label.key)} is for the server to set`, 'Remove the label.');
    }
  },
});
