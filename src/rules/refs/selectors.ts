import type { Labels } from '../../kube/label-selector.ts';
import { labelsOf } from '../../kube/pod-index.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours, TargetRule } from '../../model/neighbours.ts';
import { describeResource } from '../../model/resource.ts';
import type { Report } from '../../model/rule.ts';
import { quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';
import { nameOf } from './links.ts';
import { NearPodFinder, type NearPods } from './near-pods.ts';
import { podsSelected, type Template } from './selections.ts';

export const unmatchedSelector: TargetRule = {
  id: 'refs/unmatched-selector',
  severity: 'warning',
  summary: 'A Service or PodDisruptionBudget that selects no Pods, beside a workload that it nearly selects.',
  details: `Such a Service has no endpoints, and such a budget protects nothing. Pods often come from an operator or another repository, so
this is reported only where a workload in the target would match but for a typing slip, has the same name, or matches in another
namespace where nothing else selects it.`,
  check(neighbours, { report }): void {
    let finder: NearPodFinder | undefined;
    for (const selectors of [serviceSelectors(neighbours), budgetSelectors(neighbours)]) {
      const selections = selectors.map((labels) =>
        podsSelected(neighbours, { matchLabels: labels.value }, labels.resource.id.namespace),
      );
      let taken: ReadonlySet<Template> | undefined;
      const isTaken = (pods: Template): boolean => {
        taken ??= new Set([...new Set(selections)].flat());
        return taken.has(pods);
      };
      for (const [index, labels] of selectors.entries()) {
        if (selections[index]?.length || !labels.value) continue;
        finder ??= new NearPodFinder(neighbours);
        const near = finder.find(labels.value, labels.resource.id, isTaken);
        if (near) reportNear(labels, near, report);
      }
    }
  },
};

function serviceSelectors(neighbours: Neighbours): Field<Labels>[] {
  return neighbours
    .select(kind('v1/Service'))
    .filter(({ value }) => value?.spec?.type !== 'ExternalName')
    .map((service) => service.at('spec').at('selector'))
    .filter(hasLabels);
}

function budgetSelectors(neighbours: Neighbours): Field<Labels>[] {
  return neighbours
    .select(kind('policy/v1/PodDisruptionBudget'))
    .map((budget) => budget.at('spec').at('selector').at('matchLabels'))
    .filter(hasLabels);
}

function hasLabels({ value = {} }: Field<Labels>): boolean {
  return Object.keys(value).length > 0;
}

function reportNear(selector: Field<Labels>, { pods, key, meantKey }: NearPods, report: Report): void {
  const workload = describeResource(pods.resource.id);
  if (key === undefined) {
    report.notFound(
      selector,
      `the selector matches no Pods in namespace ${quote(selector.resource.id.namespace)}, only those of ${workload}`,
      'Put the two objects in the same namespace.',
      { field: nameOf(pods), message: 'the Pods that it would match' },
    );
    return;
  }
  const labels = pods.at('metadata').at('labels');
  const wanted = quote(`${key}: ${selector.value?.[key]}`);
  const theirs = meantKey === undefined ? undefined : quote(`${meantKey}: ${labelsOf(pods)[meantKey]}`);
  report.notFound(
    selector.at(key),
    `the selector matches no Pods: those of ${workload} ${theirs ? `have ${theirs}, not` : 'lack the label'} ${wanted}`,
    theirs ? `Did you mean ${theirs}?` : 'Remove the label here, or add it to the Pods.',
    { field: meantKey === undefined ? labels : labels.at(meantKey), message: 'the labels of the Pods' },
  );
}
