import type { PodTemplateSpec } from '../../kube/generated/core-v1.ts';
import type { Labels } from '../../kube/label-selector.ts';
import type { PodIndex } from '../../kube/pod-index.ts';
import { remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';

export type Template = Field<PodTemplateSpec>;

const known = new WeakMap<PodIndex, Map<string, readonly Template[]>>();

/** The same list for the same question, so that many objects with one selector cost no more than one. */
export function podsSelected(pods: PodIndex, matchLabels: Labels, namespace: string): readonly Template[] {
  const answers = remembered(known, pods, () => new Map<string, readonly Template[]>());
  return remembered(answers, namespace + JSON.stringify(matchLabels), () =>
    pods.selectedBy({ matchLabels }, namespace),
  );
}
