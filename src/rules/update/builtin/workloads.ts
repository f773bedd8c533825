import { isFeatureOn } from '../../../kube/features.ts';
import type { JobSpec } from '../../../kube/generated/batch-v1.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { kind } from '../../selectors.ts';
import { afterApply, differences } from './differences.ts';
import { podDifferences } from './dropped.ts';
import { cannotChange, checkFrozen, replaceIt, reportChanges } from './frozen.ts';
import { forKind, type KindCheck } from './kind-check.ts';
import { ACCOUNT_FIELDS, accountChanges } from './service-account.ts';

const HISTORY_LIMIT_MUTABLE_SINCE = 33;

const ORPHAN = 'run "kubectl delete --cascade=orphan" on the StatefulSet first, which leaves its Pods and claims';
const NEW_JOB =
  'Give the Job a new name, or have it recreated: delete it first, or make it a hook of your deploy tool.';

const PLACEMENT = ['nodeSelector', 'affinity.nodeAffinity', 'tolerations', 'schedulingGates'];
const RESOURCES = ['containers.resources', 'initContainers.resources'];

export const workloadChecks: readonly KindCheck[] = [
  forKind(kind('apps/v1/StatefulSet'), (nextSet, previousSet, context) => {
    const [next, previous] = [nextSet.at('spec'), previousSet.at('spec')];
    const check = (key: keyof NonNullable<typeof next.value>, help = `To change it, ${ORPHAN}.`): void =>
      checkFrozen(next.at(key), previous.at(key), help, context);
    check('selector', `Keep the selector, and put new labels only on the Pod template. To change it, ${ORPHAN}.`);
    check('serviceName');
    check('podManagementPolicy');
    check(
      'volumeClaimTemplates',
      `Edit the existing claims themselves. To change the template for new ones, ${ORPHAN}.`,
    );
    if (context.minor < HISTORY_LIMIT_MUTABLE_SINCE) check('revisionHistoryLimit');
  }),
  forKind(kind('batch/v1/Job'), (nextJob, previousJob, context) => {
    const [next, previous] = [nextJob.at('spec'), previousJob.at('spec')];
    const fixed = ['completionMode', 'podFailurePolicy', 'backoffLimitPerIndex', 'managedBy', 'successPolicy'] as const;
    for (const key of fixed) checkFrozen(next.at(key), previous.at(key), NEW_JOB, context);
    checkSelector(next, previous, context);
    checkCompletions(next, previous, context);
    checkJobTemplate(next, previous, context);
    checkGroupResize(next.at('scheduling'), previous.at('scheduling'), context);
  }),
  forKind(kind('scheduling.k8s.io/v1alpha2/PodGroup'), (next, previous, context) =>
    checkFrozen(next.at('spec'), previous.at('spec'), replaceIt(next), context),
  ),
  forKind(kind('scheduling.k8s.io/v1alpha2/Workload'), (next, previous, context) =>
    checkFrozen(
      next.at('spec').at('podGroupTemplates'),
      previous.at('spec').at('podGroupTemplates'),
      replaceIt(next),
      context,
    ),
  ),
  forKind(
    kind('scheduling.k8s.io/v1alpha3/PodGroup', 'scheduling.k8s.io/v1beta1/PodGroup'),
    (next, previous, context) => checkGroupResize(next.at('spec'), previous.at('spec'), context),
  ),
];

function checkGroupResize(next: Field<unknown>, previous: Field<unknown>, context: Context): void {
  const changes = differences(next, previous, ['schedulingPolicy.gang.minCount']);
  reportChanges(changes, 'only the minCount of a group of Pods may change', replaceIt(next), context);
}

function checkSelector(next: Field<JobSpec>, previous: Field<JobSpec>, context: Context): void {
  const manual = { next: next.at('manualSelector'), previous: previous.at('manualSelector') };
  // The server adds the Job's UID to a selector that it generates, so that one is unknown, and cannot equal a written one.
  if (manual.next.value) checkFrozen(next.at('selector'), previous.at('selector'), NEW_JOB, context);
  else if (manual.previous.value)
    reportChanges([manual], 'the server writes a selector only for a new Job', NEW_JOB, context);
}

function checkCompletions(next: Field<JobSpec>, previous: Field<JobSpec>, context: Context): void {
  const parallelism = afterApply(next.at('parallelism'), previous.at('parallelism'));
  const stored = previous.at('completions');
  const completions = afterApply(next.at('completions'), stored) ?? (parallelism === undefined ? 1 : undefined);
  if (completions === stored.value) return;
  const change = [{ next: next.at('completions').with(completions), previous: stored }];
  if (next.value?.completionMode !== 'Indexed') {
    reportChanges(change, 'spec.completions is fixed unless the Job is Indexed', NEW_JOB, context);
  } else if (completions !== (parallelism ?? 1)) {
    const rule = `an Indexed Job is resized only to its parallelism, which is ${parallelism ?? 1}`;
    reportChanges(change, rule, 'Set parallelism and completions to the same number, or rename the Job.', context);
  }
}

/** A Job that is suspended in the base is taken never to have started. */
function checkJobTemplate(next: Field<JobSpec>, previous: Field<JobSpec>, context: Context): void {
  const [template, stored] = [next.at('template'), previous.at('template')];
  const isSuspended = previous.value?.suspend;
  const mayResize = isSuspended && isFeatureOn('MutablePodResourcesForSuspendedJobs', context.minor);
  const mutable = [...ACCOUNT_FIELDS, ...(isSuspended ? PLACEMENT : []), ...(mayResize ? RESOURCES : [])];
  const specs = { next: template.at('spec'), previous: stored.at('spec') };
  const changes = [
    ...differences(template.at('metadata'), stored.at('metadata'), isSuspended ? ['labels', 'annotations'] : []),
    ...podDifferences(specs, mutable, context.minor),
    ...accountChanges(specs.next, specs.previous),
  ];
  const allowed = `labels, annotations${mayResize ? ', resources' : ''} and node placement`;
  const rule = isSuspended ? `a suspended Job may change only the ${allowed} of its Pods` : cannotChange(template);
  reportChanges(changes, rule, NEW_JOB, context);
}
