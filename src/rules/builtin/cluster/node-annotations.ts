import type { Taint } from '../../../kube/generated/core-v1.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { parseEmbedded, type Shape } from '../../../schema/embedded-json.ts';
import { shown } from '../../checks/describe.ts';

type Annotations = Field<Readonly<Record<string, string>>>;

interface AvoidedPods {
  readonly preferAvoidPods?: readonly {
    readonly podSignature?: { readonly podController?: { readonly controller?: boolean } };
  }[];
}

const TAINTS: Shape<Taint[]> = [{ key: 'string', value: 'string', effect: 'string', timeAdded: 'time' }];
const AVOIDED: Shape<AvoidedPods> = {
  preferAvoidPods: [{ podSignature: { podController: { controller: 'boolean' } } }],
};

/** The taints of the annotation that came before `spec.taints`. Reports one that does not parse. */
export function annotatedTaints(annotations: Annotations, { report }: Context): Field<Taint>[] {
  const annotation = annotations.at('scheduler.alpha.kubernetes.io/taints');
  const taints = parseEmbedded<Taint[]>(annotation.value || '[]', TAINTS);
  const help = 'Remove the annotation, and list the taints in spec.taints.';
  if (!taints) report.invalid(annotation, `${shown(annotation)} is not a JSON list of taints`, help);
  return annotation.with(taints).items();
}

export function checkAvoidedPods(annotations: Annotations, { report }: Context): void {
  const annotation = annotations.at('scheduler.alpha.kubernetes.io/preferAvoidPods');
  const avoided = parseEmbedded<AvoidedPods>(annotation.value || '{}', AVOIDED);
  const help = 'Remove the annotation, and keep Pods away with a taint.';
  if (!avoided) report.invalid(annotation, `${shown(annotation)} is not a JSON object of Pods to avoid`, help);
  else if (avoided.preferAvoidPods?.some(({ podSignature }) => !podSignature?.podController?.controller))
    report.invalid(annotation, 'each entry of preferAvoidPods needs podSignature.podController.controller: true', help);
}
