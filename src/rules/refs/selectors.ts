import { type ClusterRule, placedIn } from '../../kube/cluster-objects.ts';
import type { Labels } from '../../kube/label-selector.ts';
import { labelsOf, PodIndex } from '../../kube/pod-index.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { describeResource } from '../../model/resource.ts';
import type { Report } from '../../model/rule.ts';
import { quote } from '../../model/wording.ts';
import { kind } from '../selectors.ts';
import { nameOf } from './links.ts';
import { NearPodFinder, type NearPods } from './near-pods.ts';
import { podsSelected, type Template } from './selections.ts';

export const unmatchedSelector: ClusterRule = {
  id: 'refs/unmatched-selector',
  severity: 'warning',
  summary: 'A Service or PodDisruptionBudget that selects no Pods, beside a workload that it nearly selects.',
  details: `Such a Service has no endpoints, and such a budget protects nothing. Pods often come from an operator or another repository, so
this is reported only where a workload in the target would match but for a typing slip, has the same name, or matches in another
namespace where nothing else selects it. In another target of the cluster, only a slip counts.`,
  check(cluster, within): void {
    if (cluster.isPartial) return;
    const { members } = cluster;
    let finder: NearPodFinder | undefined;
    for (const holder of members) {
      for (const [selector, own] of remembered(known, holder, unmatchedIn)) {
        let near = own;
        if (members.length > 1) {
          const [pods, { namespace }] = [PodIndex.across(cluster), placedIn(holder, selector)];
          const labels = selector.value ?? {};
          if (podsSelected(pods, labels, namespace).length > 0) continue;
          finder ??= new NearPodFinder(
            members.flatMap(({ objects }) => objects),
            pods,
          );
          near ??= finder.find(labels, { ...selector.resource.id, namespace });
        }
        if (near) reportNear(selector, near, within(holder).report);
      }
    }
  },
};

const known = new WeakMap<Neighbours, ReadonlyMap<Field<Labels>, NearPods | undefined>>();

/** The selectors that match no Pods of their own target, each with those that it nearly matches there. */
function unmatchedIn(neighbours: Neighbours): Map<Field<Labels>, NearPods | undefined> {
  const unmatched = new Map<Field<Labels>, NearPods | undefined>();
  let finder: NearPodFinder | undefined;
  for (const selectors of [serviceSelectors(neighbours), budgetSelectors(neighbours)]) {
    const selections = selectors.map(({ value = {}, resource }) =>
      podsSelected(PodIndex.of(neighbours), value, resource.id.namespace),
    );
    let taken: ReadonlySet<Template> | undefined;
    const isTaken = (pods: Template): boolean => {
      taken ??= new Set([...new Set(selections)].flat());
      return taken.has(pods);
    };
    for (const [index, labels] of selectors.entries()) {
      if (selections[index]?.length || !labels.value) continue;
      finder ??= new NearPodFinder(neighbours.objects, PodIndex.of(neighbours));
      unmatched.set(labels, finder.find(labels.value, labels.resource.id, isTaken));
    }
  }
  return unmatched;
}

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
