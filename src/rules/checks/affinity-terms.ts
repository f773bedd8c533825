import type { NodeSelectorTerm, PodAffinityTerm, PodSpec } from '../../kube/generated/core-v1.ts';
import type { Field } from '../../model/field.ts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

export function requiredNodeTerms(spec: Field<PodSpec>): Field<NodeSelectorTerm>[] {
  return spec.at('affinity').at('nodeAffinity').at(REQUIRED).at('nodeSelectorTerms').items();
}

export function preferredNodeTerms(spec: Field<PodSpec>): Field<NodeSelectorTerm>[] {
  const weighted = spec.at('affinity').at('nodeAffinity').at(PREFERRED).items();
  return weighted.map((term) => term.at('preference'));
}

export function requiredPodTerms(
  spec: Field<PodSpec>,
  side: 'podAffinity' | 'podAntiAffinity',
): Field<PodAffinityTerm>[] {
  return spec.at('affinity').at(side).at(REQUIRED).items();
}

/** Of affinity and anti-affinity, required and preferred. */
export function podAffinityTerms(spec: Field<PodSpec>): Field<PodAffinityTerm>[] {
  const affinity = spec.at('affinity');
  if (!affinity.isSet) return [];
  return [affinity.at('podAffinity'), affinity.at('podAntiAffinity')].flatMap((side) => {
    const weighted = side.at(PREFERRED).items();
    return [...side.at(REQUIRED).items(), ...weighted.map((term) => term.at('podAffinityTerm'))];
  });
}
