import type { PodSecurityContext, PodSpec, SecurityContext } from '../../kube/generated/core-v1.ts';
import { containersOf } from '../../kube/pod-templates.ts';
import { hasReached } from '../../kube/server.ts';
import type { Field } from '../../model/field.ts';
import { named } from '../checks/describe.ts';
import type { Standard } from './standards.ts';

/** The settings that a Pod has too, and that its containers inherit. */
type Inherited = Pick<SecurityContext, keyof SecurityContext & keyof PodSecurityContext>;

interface Owned<T> {
  /** `the Pod`, or `container "web"`. */
  readonly owner: string;
  readonly settings: Field<T>;
}

const WINDOWS_EXEMPT_SINCE = 25;
const USER_NAMESPACES_EXEMPT_SINCE = 35;

export function containerContexts(spec: Field<PodSpec>): Owned<SecurityContext>[] {
  return containersOf(spec).map((container) => ({
    owner: named(container.at('name'), 'container'),
    settings: container.at('securityContext'),
  }));
}

/** The Pod's security context, then each container's. */
export function allContexts(spec: Field<PodSpec>): Owned<Inherited>[] {
  return [{ owner: 'the Pod', settings: spec.at('securityContext') }, ...containerContexts(spec)];
}

/** The first container that has a setting neither by itself nor from the Pod. */
export function firstWithout(spec: Field<PodSpec>, key: keyof Inherited): string | undefined {
  // What is written and has no value is a placeholder, which may hold the setting.
  const lacks = ({ settings }: Owned<Inherited>): boolean =>
    !settings.at(key).isWritten && (settings.isSet || !settings.isWritten);
  if (spec.at('securityContext').at(key).isWritten) return undefined;
  return containerContexts(spec).find(lacks)?.owner;
}

/** A Windows Pod may not set what the restricted level asks of Linux. */
export function isExemptAsWindows(spec: Field<PodSpec>, { level, version }: Standard): boolean {
  return level === 'restricted' && version >= WINDOWS_EXEMPT_SINCE && spec.value?.os?.name === 'windows';
}

/** Root in a user namespace is not root on the node. */
export function isExemptInUserNamespace(spec: Field<PodSpec>, { version }: Standard): boolean {
  return spec.value?.hostUsers === false && hasReached(version, USER_NAMESPACES_EXEMPT_SINCE);
}
