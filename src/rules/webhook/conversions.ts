import type { CustomResourceDefinitionSpec } from '../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { kind } from '../selectors.ts';

/** The specs of the CRDs that have a conversion webhook. */
export function convertedKindsIn(neighbours: Neighbours): Field<CustomResourceDefinitionSpec>[] {
  return neighbours
    .select(kind('apiextensions.k8s.io/v1/CustomResourceDefinition'))
    .map((definition) => definition.at('spec'))
    .filter((spec) => spec.value?.conversion?.strategy === 'Webhook');
}
