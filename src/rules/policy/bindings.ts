import type {
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from '../../kube/generated/admissionregistration-v1.ts';
import { append } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Severity } from '../../model/finding.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { groupOf, type Resource } from '../../model/resource.ts';

export const POLICY = 'ValidatingAdmissionPolicy';
const BINDING = 'ValidatingAdmissionPolicyBinding';

/** A policy in force. One from `policies` may have no binding. */
export interface Bound {
  readonly policy: Field<ValidatingAdmissionPolicy>;
  readonly binding: Field<ValidatingAdmissionPolicyBinding> | undefined;
  readonly severity: Severity;
  /** Where its params and Namespaces are looked for, in order. */
  readonly homes: readonly Neighbours[];
}

/** The objects under `policies`. */
export interface Library {
  readonly objects: Neighbours;
  /** They are the base's, and nothing in the change may soften them. */
  readonly isSealed: boolean;
}

export function isOfKind({ id }: Resource, kind: string): boolean {
  return id.kind === kind && groupOf(id.apiVersion) === 'admissionregistration.k8s.io';
}

/** The policies that judge a target's objects, once for each binding. */
export function boundIn(target: Neighbours, { objects: library, isSealed }: Library): Bound[] {
  const [ownBindings, namedBindings] = [bindingsIn(target), bindingsIn(library)];
  const bind = (policy: Bound['policy'], bindings: Bindings, homes: Bound['homes']): Bound[] =>
    (bindings.get(policy.resource.id.name) ?? []).map((binding) => ({
      policy,
      binding,
      severity: severityOf(binding),
      homes,
    }));
  const named = policiesIn(library).flatMap((policy): Bound[] => {
    const homes = [library, target];
    const bound = [...bind(policy, namedBindings, homes), ...(isSealed ? [] : bind(policy, ownBindings, homes))];
    return bound.length > 0 ? bound : [{ policy, binding: undefined, severity: 'error', homes }];
  });
  const own = policiesIn(target).flatMap((policy) =>
    [ownBindings, namedBindings].flatMap((bindings) => bind(policy, bindings, [target, library])),
  );
  return [...named, ...own];
}

type Bindings = ReadonlyMap<string, readonly Field<ValidatingAdmissionPolicyBinding>[]>;

function policiesIn({ objects }: Neighbours): Bound['policy'][] {
  return objects.filter(isPolicy);
}

function isPolicy(object: Field<unknown>): object is Field<ValidatingAdmissionPolicy> {
  return object.isSet && isOfKind(object.resource, POLICY);
}

function isBinding(object: Field<unknown>): object is Field<ValidatingAdmissionPolicyBinding> {
  return isOfKind(object.resource, BINDING);
}

function bindingsIn({ objects }: Neighbours): Bindings {
  const byPolicy = new Map<string, Field<ValidatingAdmissionPolicyBinding>[]>();
  for (const binding of objects.filter(isBinding)) {
    const name = binding.value?.spec?.policyName;
    if (name) append(byPolicy, name, binding);
  }
  return byPolicy;
}

function severityOf(binding: Field<ValidatingAdmissionPolicyBinding>): Severity {
  const actions = binding.value?.spec?.validationActions ?? [];
  if (actions.includes('Deny')) return 'error';
  return actions.includes('Warn') ? 'warning' : 'notice';
}
