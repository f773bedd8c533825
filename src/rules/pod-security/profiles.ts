import type { ClusterRule } from '../../kube/cluster-objects.ts';
import type { PodSpec, PodTemplateSpec } from '../../kube/generated/core-v1.ts';
import {
  APP_ARMOR_ANNOTATION_PREFIX,
  appArmorProfileOf,
  POD_SECCOMP_ANNOTATION,
  SECCOMP_ANNOTATION_PREFIX,
  seccompProfileOf,
} from '../../kube/pod-annotations.ts';
import { containersOf } from '../../kube/pod-templates.ts';
import type { Field } from '../../model/field.ts';
import { shown } from '../checks/describe.ts';
import { allContexts, firstWithout, isExemptAsWindows } from './contexts.ts';
import { type Breach, defineControl, forbidden, required } from './control.ts';

const SECCOMP_FIELDS_SINCE = 19;

export const appArmor: ClusterRule = defineControl({
  id: 'pod-security/apparmor',
  level: 'baseline',
  summary: 'A Pod or a container that turns AppArmor off.',
  details: `\`appArmorProfile.type\` must be unset, \`RuntimeDefault\` or \`Localhost\`. The older annotation must be empty,
\`runtime/default\` or \`localhost/NAME\`.`,
  breaches: (spec, _standard, pod) => [
    ...unconfinedFields(spec, 'appArmorProfile'),
    ...pod
      .at('metadata')
      .at('annotations')
      .entries()
      .filter(({ key, value }) => key.startsWith(APP_ARMOR_ANNOTATION_PREFIX) && value)
      .filter(({ value = '' }) => !confines(appArmorProfileOf(value)?.type))
      .map((annotation) => unconfinedAnnotation(annotation, 'AppArmor')),
  ],
});

export const seccomp: ClusterRule = defineControl({
  id: 'pod-security/seccomp',
  level: 'baseline',
  summary: 'A container that runs without a seccomp profile.',
  details: `\`seccompProfile.type\` must not be \`Unconfined\`. At the restricted level, the Pod or every container must set it to
\`RuntimeDefault\` or \`Localhost\`; from v1.25, Windows Pods are exempt. Before v1.19, only the seccomp annotations count.`,
  breaches(spec, standard, pod): Breach[] {
    if (standard.version < SECCOMP_FIELDS_SINCE) return unconfinedBySeccompAnnotations(pod);
    if (isExemptAsWindows(spec, standard)) return [];
    const ofWritten = unconfinedFields(spec, 'seccompProfile');
    const lacking = standard.level === 'restricted' && firstWithout(spec, 'seccompProfile');
    if (!lacking) return ofWritten;
    const field = spec.at('securityContext').at('seccompProfile');
    const help =
      'Set seccompProfile.type to "RuntimeDefault" in the Pod\'s securityContext, or in that of every container.';
    return [...ofWritten, required(field, `${lacking} has no seccomp profile`, help)];
  },
});

function confines(type: string | undefined): boolean {
  return type === 'RuntimeDefault' || type === 'Localhost';
}

/** A profile that the server copied from an annotation is reported on that annotation. */
function unconfinedFields(spec: Field<PodSpec>, key: 'appArmorProfile' | 'seccompProfile'): Breach[] {
  return allContexts(spec).flatMap(({ owner, settings }) => {
    const type = settings.at(key).at('type');
    if (!settings.at(key).isWritten || confines(type.value)) return [];
    return [
      forbidden(type, `the ${key} type of ${owner} is ${shown(type)}`, 'Set type to "RuntimeDefault" or "Localhost".'),
    ];
  });
}

function unconfinedBySeccompAnnotations(pod: Field<PodTemplateSpec>): Breach[] {
  const ofContainers = containersOf(pod.at('spec')).map(({ value }) => SECCOMP_ANNOTATION_PREFIX + (value?.name ?? ''));
  return [POD_SECCOMP_ANNOTATION, ...ofContainers]
    .map((key) => pod.at('metadata').at('annotations').at(key))
    .filter(({ value }) => value !== undefined && !confines(seccompProfileOf(value)?.type))
    .map((annotation) => unconfinedAnnotation(annotation, 'seccomp'));
}

function unconfinedAnnotation(annotation: Field<string>, module: string): Breach {
  const help = 'Set it to "runtime/default", or remove it.';
  return forbidden(annotation, `an annotation sets the ${module} profile ${shown(annotation)}`, help);
}
