import type { PodTemplateSpec } from '../../../kube/generated/core-v1.ts';
import type { ObjectMeta } from '../../../kube/generated/meta-v1.ts';
import {
  APP_ARMOR_ANNOTATION_PREFIX,
  APP_ARMOR_FIELDS_SINCE,
  appArmorProfileOf,
  isSameProfile,
  POD_SECCOMP_ANNOTATION,
  SECCOMP_ANNOTATION_PREFIX,
} from '../../../kube/pod-annotations.ts';
import { containersOf } from '../../../kube/pod-templates.ts';
import { MOUNT_OPTIONS_ANNOTATION, STORAGE_CLASS_ANNOTATION } from '../../../kube/storage-names.ts';
import type { Field } from '../../../model/field.ts';
import { ownValue } from '../../../model/json.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { kind, podTemplates } from '../../selectors.ts';
import { combine, part } from './parts.ts';

interface Retired {
  readonly key: string;
  readonly help: string;
  /** The release that deprecates it, where that is one that we know. */
  readonly since?: number;
  /** The release from which nothing reads it. */
  readonly deadSince?: number;
}

const SYSCTLS = { deadSince: 11, help: 'Set securityContext.sysctls instead.' };
const SECCOMP = { deadSince: 27, help: 'Set securityContext.seccompProfile instead.' };
const APP_ARMOR = { since: APP_ARMOR_FIELDS_SINCE, help: 'Set securityContext.appArmorProfile instead.' };

const OF_PODS: readonly Retired[] = [
  { key: 'scheduler.alpha.kubernetes.io/critical-pod', deadSince: 16, help: 'Set priorityClassName instead.' },
  { key: 'security.alpha.kubernetes.io/sysctls', ...SYSCTLS },
  { key: 'security.alpha.kubernetes.io/unsafe-sysctls', ...SYSCTLS },
];
const STORAGE_CLASS: Retired = {
  key: STORAGE_CLASS_ANNOTATION,
  help: 'Set spec.storageClassName instead.',
};
const MOUNT_OPTIONS: Retired = {
  key: MOUNT_OPTIONS_ANNOTATION,
  since: 31,
  help: 'Set spec.mountOptions instead.',
};
const INGRESS_CLASS: Retired = { key: 'kubernetes.io/ingress.class', help: 'Set spec.ingressClassName instead.' };
const TOPOLOGY_HINTS: Retired = {
  key: 'service.kubernetes.io/topology-aware-hints',
  help: 'Rename it to "service.kubernetes.io/topology-mode".',
};
const MOUNTABLE_SECRETS: Retired = {
  key: 'kubernetes.io/enforce-mountable-secrets',
  since: 32,
  help: 'Keep Secrets apart by putting them in different namespaces.',
};

export const deprecatedAnnotation: Rule = defineRule({
  id: 'builtin/deprecated-annotation',
  severity: 'warning',
  summary: 'An annotation that a field has replaced, or that no longer does anything.',
  details: `The server warns of these on every apply. Some are already ignored: a Pod that asks for a seccomp profile by
annotation runs without one. The seccomp, AppArmor and Ingress class annotations are not reported beside their field.

A few Ingress controllers, such as that of GKE, still read only \`kubernetes.io/ingress.class\`. Ignore the finding there.`,
  upstream: 'kubernetes: pkg/api/pod, GetWarningsForPod, and WarningsOnCreate of each kind',
  ...combine(
    part(podTemplates(), (template, context) => checkRetired(template, retiredOn(template), context)),
    part(kind('v1/PersistentVolume'), (volume, context) =>
      checkRetired(volume, [STORAGE_CLASS, MOUNT_OPTIONS], context),
    ),
    part(kind('v1/PersistentVolumeClaim'), (claim, context) => checkRetired(claim, [STORAGE_CLASS], context)),
    part(kind('v1/Service'), (service, context) => checkRetired(service, [TOPOLOGY_HINTS], context)),
    part(kind('v1/ServiceAccount'), (account, context) => checkRetired(account, [MOUNTABLE_SECRETS], context)),
    part(kind('networking.k8s.io/v1/Ingress'), (ingress, context) => {
      if (!ingress.at('spec').at('ingressClassName').isSet) checkRetired(ingress, [INGRESS_CLASS], context);
    }),
  ),
});

/** A profile's annotation may stay beside its field, for the sake of older clusters. */
function retiredOn(template: Field<PodTemplateSpec>): Retired[] {
  const annotations = template.value?.metadata?.annotations;
  if (!annotations) return [];
  const ofPod = template.at('spec').at('securityContext');
  const retired = [...OF_PODS];
  if (!ofPod.at('seccompProfile').isWritten) retired.push({ key: POD_SECCOMP_ANNOTATION, ...SECCOMP });
  for (const container of containersOf(template.at('spec'))) {
    const own = container.at('securityContext');
    const name = container.value?.name ?? '';
    if (!own.at('seccompProfile').isWritten) retired.push({ key: SECCOMP_ANNOTATION_PREFIX + name, ...SECCOMP });
    const asked = appArmorProfileOf(ownValue(annotations, APP_ARMOR_ANNOTATION_PREFIX + name) ?? '');
    const isInherited = asked && isSameProfile(asked, ofPod.value?.appArmorProfile);
    if (!own.at('appArmorProfile').isWritten && !isInherited)
      retired.push({ key: APP_ARMOR_ANNOTATION_PREFIX + name, ...APP_ARMOR });
  }
  return retired;
}

function checkRetired(
  object: Field<{ readonly metadata?: ObjectMeta }>,
  retired: readonly Retired[],
  { report, minor }: Context,
): void {
  if (!object.value?.metadata?.annotations) return;
  for (const { key, help, since = 0, deadSince } of retired) {
    const annotation = object.at('metadata').at('annotations').at(key);
    if (!annotation.isSet || minor < since) continue;
    const state = deadSince ? `has done nothing since Kubernetes 1.${deadSince}` : 'is deprecated';
    report.unsupported(annotation.asKey(), `the annotation ${quote(key)} ${state}`, help);
  }
}
