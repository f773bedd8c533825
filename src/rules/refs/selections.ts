import type { PodTemplateSpec } from '../../kube/generated/core-v1.ts';
import type { LabelSelector } from '../../kube/generated/meta-v1.ts';
import { PodIndex } from '../../kube/pod-index.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';

export type Template = Field<PodTemplateSpec>;

const known = new WeakMap<Neighbours, Map<string, readonly Template[]>>();

/** The same list for the same question, so that many objects with one selector cost no more than one. */
export function podsSelected(neighbours: Neighbours, selector: LabelSelector, namespace: string): readonly Template[] {
  const answers = remembered(known, neighbours, () => new Map<string, readonly Template[]>());
  return remembered(answers, namespace + JSON.stringify(selector), () =>
    PodIndex.of(neighbours).selectedBy(selector, namespace),
  );
}
