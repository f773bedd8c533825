import type { Affinity, NodeAffinity, PodAffinityTerm } from '../../../kube/generated/core-v1.ts';
import { dnsLabel, qualifiedName } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkNodeSelector, checkNodeSelectorTerm } from '../../checks/node-selector.ts';
import { checkRange } from '../../checks/numbers.ts';
import { checkFormat, checkRequired } from '../../checks/strings.ts';
import { checkLabelKeys } from './label-keys.ts';

export function checkAffinity(affinity: Field<Affinity>, context: Context): void {
  if (!affinity.isSet) return;
  checkNodeAffinity(affinity.at('nodeAffinity'), context);
  for (const toPods of [affinity.at('podAffinity'), affinity.at('podAntiAffinity')]) {
    for (const term of toPods.at('requiredDuringSchedulingIgnoredDuringExecution').items()) checkPodTerm(term, context);
    for (const preference of toPods.at('preferredDuringSchedulingIgnoredDuringExecution').items()) {
      const term = preference.at('podAffinityTerm');
      checkWeight(preference.at('weight'), context);
      if (checkRequired(term, context, 'Put the selector and topologyKey under podAffinityTerm.')) {
        checkPodTerm(term, context);
      }
    }
  }
}

function checkNodeAffinity(affinity: Field<NodeAffinity>, context: Context): void {
  checkNodeSelector(affinity.at('requiredDuringSchedulingIgnoredDuringExecution'), context);
  for (const preference of affinity.at('preferredDuringSchedulingIgnoredDuringExecution').items()) {
    checkWeight(preference.at('weight'), context);
    checkNodeSelectorTerm(preference.at('preference'), context);
  }
}

function checkWeight(weight: Field<number>, context: Context): void {
  checkRange(weight.or(0), 1, 100, context);
}

function checkPodTerm(term: Field<PodAffinityTerm>, context: Context): void {
  const topologyKey = term.at('topologyKey');
  if (checkRequired(topologyKey, context, 'Name a label of the nodes, such as "kubernetes.io/hostname".')) {
    checkFormat(topologyKey, qualifiedName, context);
  }
  checkLabelSelector(term.at('labelSelector'), context);
  checkLabelSelector(term.at('namespaceSelector'), context);
  for (const namespace of term.at('namespaces').items()) checkFormat(namespace, dnsLabel, context, 'namespace');
  checkLabelKeys(term, 'twice', context);
}
