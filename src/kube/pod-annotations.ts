import type { AppArmorProfile, SeccompProfile } from './generated/core-v1.ts';
import { trimmedText } from './names.ts';
import { byteLength } from './text.ts';

export const MIRROR_ANNOTATION = 'kubernetes.io/config.mirror';
export const DELETION_COST_ANNOTATION = 'controller.kubernetes.io/pod-deletion-cost';
export const TOLERATIONS_ANNOTATION = 'scheduler.alpha.kubernetes.io/tolerations';
export const POD_SECCOMP_ANNOTATION = 'seccomp.security.alpha.kubernetes.io/pod';

// A container's name follows each of these.
export const SECCOMP_ANNOTATION_PREFIX = 'container.seccomp.security.alpha.kubernetes.io/';
export const APP_ARMOR_ANNOTATION_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';
/** The release in which fields replace that annotation. */
export const APP_ARMOR_FIELDS_SINCE = 30;

export type SecurityProfile = AppArmorProfile | SeccompProfile;

export const APP_ARMOR_NAME_BYTE_LIMIT = 4095;

const LOCALHOST = 'localhost/';

/** The profile that an annotation's value stands for, if it stands for one. */
export function appArmorProfileOf(annotation: string): SecurityProfile | undefined {
  if (annotation === 'runtime/default') return { type: 'RuntimeDefault' };
  if (annotation === 'unconfined') return { type: 'Unconfined' };
  if (!annotation.startsWith(LOCALHOST)) return undefined;
  return { type: 'Localhost', localhostProfile: annotation.slice(LOCALHOST.length) };
}

export function seccompProfileOf(annotation: string): SecurityProfile | undefined {
  return annotation === 'docker/default' ? { type: 'RuntimeDefault' } : appArmorProfileOf(annotation);
}

/** The annotation takes any name for a profile on the node, but the field does not. */
export function fitsAppArmorField({ localhostProfile: name }: SecurityProfile): boolean {
  if (name === undefined) return true;
  return name !== '' && !trimmedText.faultOf(name) && byteLength(name) <= APP_ARMOR_NAME_BYTE_LIMIT;
}

export function isSameProfile(left: SecurityProfile, right: SecurityProfile | undefined): boolean {
  return left.type === right?.type && left.localhostProfile === right?.localhostProfile;
}
