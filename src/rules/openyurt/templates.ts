import {
  APP_SET,
  TEMPLATE_KEYS,
  UNITED_DEPLOYMENTS,
  type WorkloadTemplate,
} from '../../kube/ecosystems/openyurt/kinds.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { checkExactlyOne } from '../checks/choices.ts';
import { type Embedded, embeddedUnknownFields, reportFaults } from '../checks/embedded-object.ts';
import { kind } from '../selectors.ts';

const KINDS = { deploymentTemplate: 'apps/v1/Deployment', statefulSetTemplate: 'apps/v1/StatefulSet' } as const;

/** The spec of each template that is set. */
export function workloadsOf(templates: Field<WorkloadTemplate>): Embedded[] {
  return TEMPLATE_KEYS.filter((key) => templates.at(key).isSet).map((key) => ({
    kind: KINDS[key],
    key: 'spec',
    field: templates.at(key).at('spec'),
  }));
}

/** Returns whether there is exactly one. */
export function checkOneTemplate(templates: Field<WorkloadTemplate>, context: Context): boolean {
  checkExactlyOne(templates, TEMPLATE_KEYS, context);
  return workloadsOf(templates).length === 1;
}

function templatesOf(object: Field<unknown>): Field<WorkloadTemplate>[] {
  const isUnited = object.resource.id.apiVersion.endsWith('/v1alpha1');
  return isUnited
    ? kind(...UNITED_DEPLOYMENTS)
        .select(object)
        .map((set) => set.at('spec').at('workloadTemplate'))
    : kind(APP_SET)
        .select(object)
        .map((set) => set.at('spec').at('workload').at('workloadTemplate'));
}

export const ignoredField: Rule<WorkloadTemplate> = defineRule<WorkloadTemplate>({
  id: 'openyurt/ignored-field',
  severity: 'warning',
  summary: 'A field in a workload template that a Deployment or StatefulSet does not have.',
  details: `OpenYurt's CustomResourceDefinitions have no schema for the template, so a misspelt or wrongly indented field is
accepted, and is missing from the workloads that are made from it.`,
  on: { kinds: [APP_SET, ...UNITED_DEPLOYMENTS], select: templatesOf },
  check(templates, context): void {
    for (const workload of workloadsOf(templates))
      reportFaults(embeddedUnknownFields(workload, context.minor), context);
  },
});
