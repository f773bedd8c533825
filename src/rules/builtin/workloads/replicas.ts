import type { ReplicaSetSpec } from '../../../kube/generated/apps-v1.ts';
import type { PodSpec, ReplicationControllerSpec } from '../../../kube/generated/core-v1.ts';
import { isEmptySelector } from '../../../kube/label-selector.ts';
import type { Field } from '../../../model/field.ts';
import { recasing } from '../../../model/finding.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkAtLeast } from '../../checks/numbers.ts';
import { checkRequired } from '../../checks/strings.ts';
import { checkHasLabels, checkSelectsTemplate } from '../../checks/template-labels.ts';

/** What every workload in `apps/v1` has in common with a ReplicaSet. */
export function checkReplicas(spec: Field<ReplicaSetSpec>, context: Context): void {
  checkAtLeast(spec.at('replicas'), 0, context);
  checkAtLeast(spec.at('minReadySeconds'), 0, context);
  checkRunsForever(spec.at('template').at('spec'), context);

  const selector = spec.at('selector');
  const help = 'Set selector.matchLabels to labels that the Pod template has.';
  if (checkRequired(selector, context, help) && isEmptySelector(selector.value ?? {})) {
    context.report.required(selector, 'the selector is empty, so it would take every Pod in the namespace', help);
  }
  checkLabelSelector(selector, context);
  checkSelectsTemplate(selector, spec.at('template').at('metadata').at('labels'), context);
}

export function checkReplicationController(spec: Field<ReplicationControllerSpec>, context: Context): void {
  checkAtLeast(spec.at('replicas'), 0, context);
  checkAtLeast(spec.at('minReadySeconds'), 0, context);
  const template = spec.at('template');
  if (!checkRequired(template, context, 'Describe the Pods to run.')) return;
  checkRunsForever(template.at('spec'), context);

  const selector = spec.at('selector');
  const labels = template.at('metadata').at('labels');
  if (selector.entries().length === 0) {
    context.report.required(
      selector,
      'there is no selector, and the Pod template has no labels to make one from',
      'Give the template a label.',
      { field: labels, message: "the template's labels" },
    );
  }
  checkHasLabels(selector, labels, context);
}

function checkRunsForever(pod: Field<PodSpec>, { report }: Context): void {
  const { kind } = pod.resource.id;
  const policy = pod.at('restartPolicy');
  if (policy.value !== 'Always') {
    const help = 'Use "Always", or a Job for work that comes to an end.';
    const remedy = recasing(policy.value ?? '', ['Always']);
    report.unsupported(policy, `${named(policy)} is not allowed in a ${kind}`, help, undefined, remedy);
  }
  const deadline = pod.at('activeDeadlineSeconds');
  if (deadline.isSet) {
    const help = 'Remove it, or use a Job for work that comes to an end.';
    report.forbidden(deadline, `activeDeadlineSeconds is not allowed in a ${kind}`, help);
  }
}
