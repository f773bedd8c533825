import {
  type Pool,
  UNITED_DEPLOYMENTS,
  type UnitedDeployment,
  type WorkloadTemplate,
} from '../../kube/ecosystems/openyurt/kinds.ts';
import type { LabelSelector } from '../../kube/generated/meta-v1.ts';
import { isEmptySelector } from '../../kube/label-selector.ts';
import { dnsLabel } from '../../kube/names.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { embeddedErrors, reportFaults } from '../checks/embedded-object.ts';
import { checkLabelSelector } from '../checks/label-selector.ts';
import { checkUnique } from '../checks/lists.ts';
import { checkNodeSelectorTerm } from '../checks/node-selector.ts';
import { checkRequired, checkRequiredFormat } from '../checks/strings.ts';
import { checkSelectsTemplate } from '../checks/template-labels.ts';
import { checkTolerations } from '../checks/tolerations.ts';
import { kind } from '../selectors.ts';
import { checkLeavesScaleToPools } from './template-scale.ts';
import { checkOneTemplate } from './templates.ts';

export function invalidUnitedDeployment(builtinRules: readonly Rule[]): Rule<UnitedDeployment> {
  return defineRule<UnitedDeployment>({
    id: 'openyurt/invalid-united-deployment',
    severity: 'error',
    summary: 'A UnitedDeployment, or a `v1alpha1` YurtAppSet, that OpenYurt would refuse.',
    details: `The selector must not be empty, and must match the labels of the one workload template and of its Pods. A UnitedDeployment's
template sets neither \`replicas\` nor \`partition\`, and a Deployment's Pod template must pass Kubernetes' own checks. Each pool has a DNS label of its
own as a name, and a valid \`nodeSelectorTerm\` and \`tolerations\`.

These are the checks of OpenYurt up to 1.4. Later releases convert a \`v1alpha1\` YurtAppSet and check it as \`v1beta1\`: there, move to
that version or turn this rule off.`,
    upstream: 'openyurt 1.4: pkg/yurtmanager/webhook/yurtappset/v1alpha1',
    on: kind(...UNITED_DEPLOYMENTS),
    check(set, context): void {
      const spec = set.at('spec');
      const templates = spec.at('workloadTemplate');
      checkSelector(spec.at('selector'), context);
      checkPools(spec.at('topology').at('pools').items(), context);
      if (!checkOneTemplate(templates, context)) return;
      checkTemplate(templates, spec.at('selector'), context);
      if (set.resource.id.kind === 'UnitedDeployment') checkLeavesScaleToPools(templates, context);
      const deployment = templates.at('deploymentTemplate');
      if (!deployment.isSet) return;
      const pod = { kind: 'v1/PodTemplate', key: 'template', field: deployment.at('spec').at('template') };
      reportFaults(embeddedErrors(pod, builtinRules, context.minor), context);
    },
  });
}

function checkSelector(selector: Field<LabelSelector>, context: Context): void {
  const help = 'Set selector.matchLabels to labels that the template and its Pods have.';
  if (checkRequired(selector, context, help) && isEmptySelector(selector.value ?? {})) {
    context.report.required(selector, 'the selector is empty', help);
  }
  checkLabelSelector(selector, context);
}

function checkTemplate(templates: Field<WorkloadTemplate>, selector: Field<LabelSelector>, context: Context): void {
  const template = templates.at(templates.value?.deploymentTemplate ? 'deploymentTemplate' : 'statefulSetTemplate');
  const spec = template.at('spec');
  checkSelectsTemplate(selector, template.at('metadata').at('labels'), context, 'workload template');
  checkSelectsTemplate(selector, spec.at('template').at('metadata').at('labels'), context);
}

function checkPools(pools: readonly Field<Pool>[], context: Context): void {
  for (const pool of pools) {
    checkRequiredFormat(pool.at('name'), dnsLabel, context, 'pool name');
    checkNodeSelectorTerm(pool.at('nodeSelectorTerm'), context);
    checkTolerations(pool.at('tolerations'), context);
  }
  const names = pools.map((pool) => pool.at('name'));
  checkUnique(names, context, 'pool name');
}
