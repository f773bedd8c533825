import type { PodSpec, PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import { MIRROR_ANNOTATION } from '../../../kube/pod-annotations.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkAnnotations, checkLabels } from '../../checks/labels.ts';
import { checkPodAnnotations, checkProfilesAgree } from './annotations.ts';
import { checkPodSpec } from './spec.ts';

const STATEFUL_SET_SPEC_CHECKED_SINCE = 34;

/** What the server checks when the object that holds the template is applied. */
export function checkTemplate(template: Field<PodTemplateSpec>, context: Context): void {
  const { kind } = template.resource.id;
  // Only this kind can be without a template, and its own rule says so.
  if (kind === 'ReplicationController' && !template.isSet) return;
  checkLabels(template.at('metadata').at('labels'), context);
  checkAnnotations(template.at('metadata').at('annotations'), context);
  checkPodAnnotations(template, context);
  if (isSpecChecked(kind, context.minor)) checkSpecOf(template, context);
}

export function isSpecChecked(kind: string, minor: number): boolean {
  return kind !== 'StatefulSet' || minor >= STATEFUL_SET_SPEC_CHECKED_SINCE;
}

/** All but the metadata that every object has. */
export function checkPod(pod: Field<PodTemplateSpec>, context: Context): void {
  checkPodAnnotations(pod, context);
  checkPlacement(pod, context);
  checkSpecOf(pod, context);
}

function checkSpecOf(template: Field<PodTemplateSpec>, context: Context): void {
  checkPodSpec(withoutOverridden(template), context);
  checkProfilesAgree(template, context);
}

/** A StatefulSet's controller names each Pod itself, whatever the template says. */
function withoutOverridden(template: Field<PodTemplateSpec>): Field<PodSpec> {
  const spec = template.at('spec');
  return template.resource.id.kind === 'StatefulSet' ? spec.with({ ...spec.value, hostname: '', subdomain: '' }) : spec;
}

/** What a Pod that already has a node cannot have. */
export function checkPlacement(pod: Field<PodTemplateSpec>, { report }: Context): void {
  const node = pod.at('spec').at('nodeName');
  const gates = pod.at('spec').at('schedulingGates');
  if (node.value && gates.value?.length) {
    report.forbidden(
      node,
      `${named(node)} cannot be set while the Pod has schedulingGates`,
      'Remove the gates, or choose the node with nodeSelector or affinity.',
      { field: gates, message: 'the gates' },
    );
  }
  const mirror = pod.at('metadata').at('annotations').at(MIRROR_ANNOTATION);
  const claims = pod.at('spec').at('resourceClaims');
  if (mirror.isSet && claims.value?.length) {
    const help = 'Remove the annotation: only a kubelet sets it.';
    report.forbidden(claims, 'the mirror of a static Pod cannot have resourceClaims', help, {
      field: mirror,
      message: 'this marks the Pod as a mirror',
    });
  }
}
