import { RBAC_GROUP } from '../kube/rbac.ts';
import { referencesOf } from '../kube/references.ts';
import type { Field } from '../model/field.ts';
import { fieldsAt, keysAt, textAt } from '../model/field-search.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Resource } from '../model/resource.ts';
import { namedNeeds } from './named-needs.ts';

/**
 * Whether a backend writes its own certificate into its registration: nothing else injects one, and its account may
 * edit that kind. Such a backend, as Kruise's is, does not start until the registration exists.
 */
export function editsRegistration(workload: Resource, registration: Resource, neighbours: Neighbours): boolean {
  const decoded = ({ id }: Resource, group: string): Field<unknown> | undefined => neighbours.find({ ...id, group });
  const object = decoded(registration, 'admissionregistration.k8s.io');
  if (!object || keysAt(object, 'metadata.annotations').some((key) => /\/inject-ca/.test(key))) return false;
  const named = (start: Field<unknown> | undefined, role: string): Field<unknown>[] =>
    (start ? referencesOf(start) : []).flatMap((one) => (one.role === role && neighbours.find(one.address)) || []);
  const plural = `${registration.id.kind.toLowerCase()}s`;
  return named(decoded(workload, 'apps'), 'service account')
    .flatMap(({ resource }) => namedNeeds(neighbours).bindings.get(resource) ?? [])
    .filter(({ id }) => id.kind === 'ClusterRoleBinding')
    .flatMap((binding) => named(decoded(binding, RBAC_GROUP), 'role'))
    .flatMap((role) => fieldsAt(role, 'rules.*'))
    .some((rule) => lists(rule, 'resources', [plural]) && lists(rule, 'verbs', ['update', 'patch', '*']));
}

function lists(rule: Field<unknown>, key: string, wanted: readonly string[]): boolean {
  return fieldsAt(rule, `${key}.*`).some((item) => wanted.includes(textAt(item, '')?.value ?? ''));
}
