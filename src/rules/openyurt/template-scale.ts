import {
  UNITED_DEPLOYMENTS,
  type UnitedDeployment,
  type WorkloadTemplate,
} from '../../kube/ecosystems/openyurt/kinds.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { kind } from '../selectors.ts';
import { workloadsOf } from './templates.ts';

export const releaseDependentField: Rule<UnitedDeployment> = defineRule<UnitedDeployment>({
  id: 'openyurt/release-dependent-field',
  severity: 'warning',
  summary: 'A field of a `v1alpha1` YurtAppSet that only OpenYurt 1.5 and later accept.',
  details: `OpenYurt up to 1.4 refuses \`replicas\` and \`partition\` in the workload template. The gate cannot tell which release a
cluster runs. For 1.4 or earlier, make this rule an error.`,
  upstream: 'openyurt 1.4: pkg/yurtmanager/webhook/yurtappset/v1alpha1',
  on: kind(UNITED_DEPLOYMENTS[1]),
  check(set, context): void {
    const templates = set.at('spec').at('workloadTemplate');
    if (workloadsOf(templates).length === 1) checkLeavesScaleToPools(templates, context, ' before OpenYurt 1.5');
  },
});

/** For exactly one template. `when` ends each message. */
export function checkLeavesScaleToPools(templates: Field<WorkloadTemplate>, { report }: Context, when = ''): void {
  const template = templates.at(templates.value?.deploymentTemplate ? 'deploymentTemplate' : 'statefulSetTemplate');
  const replicas = template.at('spec').at('replicas');
  if (replicas.isSet) {
    report.forbidden(replicas, `the template cannot set replicas${when}`, 'Set replicas on each of topology.pools.');
  }
  const strategy = templates.at('statefulSetTemplate').at('spec').at('updateStrategy');
  const partition = strategy.at('rollingUpdate').at('partition');
  if (partition.isSet && strategy.value?.type === 'RollingUpdate') {
    report.forbidden(partition, `the template cannot set a partition${when}`, 'Remove it.');
  }
}
