import { isSent } from '../../kube/admission/stored.ts';
import { type ClusterObjects, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import {
  isException,
  isKyvernoPolicy,
  type PolicyException,
  type ValidatingPolicy,
} from '../../kube/ecosystems/kyverno/kinds.ts';
import type {
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
} from '../../kube/generated/admissionregistration-v1.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Severity } from '../../model/finding.ts';
import { isSameJson, type Json } from '../../model/json.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { groupOf, type Resource } from '../../model/resource.ts';
import { type Exception, exceptionsIn, type KyvernoTerms, severityOfActions, variantsOf } from './kyverno.ts';

export const POLICY = 'ValidatingAdmissionPolicy';
const BINDING = 'ValidatingAdmissionPolicyBinding';

/** A policy in force. One from `policies` may have no binding. */
export interface BoundPolicy {
  readonly policy: Field<ValidatingAdmissionPolicy>;
  readonly binding: Field<ValidatingAdmissionPolicyBinding> | undefined;
  readonly severity: Severity;
  readonly library: PolicyLibrary;
  /** It is under `policies`, and so a rule for the files as they are, whatever their clusters hold. */
  readonly isNamed: boolean;
  /** Where its params are looked for, in order. */
  readonly homes: readonly ClusterObjects[];
  /** The policy and the binding, as far as the cluster's targets hold them. */
  readonly parts: readonly Placed[];
  /** For a policy with no binding: the targets that bind it themselves. */
  readonly binders?: ReadonlySet<Neighbours>;
  /** Two targets of the cluster define it, or its binding, differently. */
  readonly isContested: boolean;
  /** For a policy of Kyverno's, which needs no binding. */
  readonly kyverno?: KyvernoTerms;
}

/** The objects under `policies`. */
export interface PolicyLibrary {
  readonly objects: ClusterObjects;
  /** They are the base's, and nothing in the change may soften them. */
  readonly isSealed: boolean;
}

/** Whether it judges objects, and so is a rule. */
export function isPolicy(resource: Resource): boolean {
  return isOfKind(resource, POLICY) || isKyvernoPolicy(resource.id);
}

function isOfKind({ id }: Resource, kind: string): boolean {
  return id.kind === kind && groupOf(id.apiVersion) === 'admissionregistration.k8s.io';
}

/** The policies and bindings of one cluster, or those under `policies`. */
interface Holdings {
  readonly policies: readonly Held<ValidatingAdmissionPolicy>[];
  readonly bindings: ReadonlyMap<string, readonly Held<ValidatingAdmissionPolicyBinding>[]>;
  readonly ofKyverno: readonly Held<ValidatingPolicy>[];
  readonly exceptions: readonly Placed<PolicyException>[];
}

interface Held<T> extends Placed<T> {
  /** Another target of the cluster defines it differently, and either may win. */
  readonly isContested: boolean;
}

const holdings = new WeakMap<ClusterObjects, Holdings>();

/** The policies that judge a cluster's objects, once for each binding. */
export function boundIn(cluster: ClusterObjects, library: PolicyLibrary): BoundPolicy[] {
  const own = remembered(holdings, cluster, holdingsOf);
  const named = remembered(holdings, library.objects, holdingsOf);
  const bind = (policy: Held<ValidatingAdmissionPolicy>, among: Holdings, isNamed: boolean): BoundPolicy[] =>
    (among.bindings.get(policy.field.resource.id.name) ?? []).map((binding) => ({
      policy: policy.field,
      binding: binding.field,
      severity: severityOfActions(binding.field.value?.spec?.validationActions ?? []),
      library,
      isNamed,
      homes: isNamed ? [library.objects, cluster] : [cluster, library.objects],
      parts: [...(isNamed ? [] : [policy]), ...(among === own ? [binding] : [])],
      isContested: policy.isContested || binding.isContested,
    }));
  const ofNamed = named.policies.flatMap((policy): BoundPolicy[] => {
    const [beside, inCluster] = [bind(policy, named, true), library.isSealed ? [] : bind(policy, own, true)];
    if (beside.length > 0) return [...beside, ...inCluster];
    const binders = new Set(inCluster.flatMap(({ parts }) => parts.map(({ holder }) => holder)));
    const unbound = { binding: undefined, severity: 'error', parts: [], isContested: false, binders } as const;
    return [
      ...inCluster,
      { ...unbound, policy: policy.field, library, isNamed: true, homes: [library.objects, cluster] },
    ];
  });
  const ofOwn = own.policies.flatMap((policy) => [own, named].flatMap((among) => bind(policy, among, false)));
  return [...ofNamed, ...ofOwn, ...boundByKyverno(cluster, library)];
}

function boundByKyverno(cluster: ClusterObjects, library: PolicyLibrary): BoundPolicy[] {
  const own = remembered(holdings, cluster, holdingsOf);
  const named = remembered(holdings, library.objects, holdingsOf);
  const bind = (policy: Held<ValidatingPolicy>, exceptions: readonly Exception[], isNamed: boolean): BoundPolicy[] =>
    variantsOf(policy, exceptions, isNamed ? undefined : cluster).map((variant) => ({
      ...variant,
      binding: undefined,
      library,
      isNamed,
      homes: [],
      parts: isNamed ? [] : [policy],
      isContested: policy.isContested,
    }));
  // A change must not get past the rules under `policies` by adding an exception.
  const ofBase = cluster.base ? remembered(holdings, cluster.base, holdingsOf).exceptions : [];
  const forNamed: Exception[] = [
    ...named.exceptions.map(({ field }) => ({ field, isHeeded: 'yes' as const })),
    ...exceptionsIn(cluster, own.exceptions, library.isSealed ? ofBase : undefined),
  ];
  const forOwn = exceptionsIn(cluster, own.exceptions);
  return [
    ...named.ofKyverno.flatMap((policy) => bind(policy, forNamed, true)),
    ...own.ofKyverno.flatMap((policy) => bind(policy, forOwn, false)),
  ];
}

/** Whether the files prove that an object of a target meets the policy. */
export function isInForceFor(
  { parts, binders }: BoundPolicy,
  cluster: ClusterObjects,
  holder: Neighbours,
  resource: Resource,
): boolean {
  const presence = Presence.in(cluster);
  const isShared = (part: Placed): boolean => presence.isShared(part) && !presence.isBystander(holder, resource);
  return !binders?.has(holder) && parts.every((part) => part.holder === holder || isShared(part));
}

function holdingsOf(cluster: ClusterObjects): Holdings {
  const policies: Placed<ValidatingAdmissionPolicy>[] = [];
  const bindings: Placed<ValidatingAdmissionPolicyBinding>[] = [];
  const ofKyverno: Placed<ValidatingPolicy>[] = [];
  const exceptions: Placed<PolicyException>[] = [];
  for (const holder of cluster.members) {
    for (const object of holder.objects) {
      if (isOfServer(object)) policies.push(placedIn(holder, object));
      else if (isBinding(object)) bindings.push(placedIn(holder, object));
      else if (isOfKyverno(object)) ofKyverno.push(placedIn(holder, object));
      else if (isException(object)) exceptions.push(placedIn(holder, object));
    }
  }
  return {
    policies: inForce(policies, cluster),
    bindings: groupBy(inForce(bindings, cluster), ({ field }) => field.value?.spec?.policyName ?? ''),
    ofKyverno: inForce(ofKyverno, cluster),
    exceptions: exceptions.filter(isSent),
  };
}

/** Of the copies that several targets hold of one object, the first stands for all. */
function inForce<T>(all: readonly Placed<T>[], cluster: ClusterObjects): Held<T>[] {
  const specOf = ({ field }: Placed): Json | undefined => field.resource.written.spec;
  const isShared = (one: Placed): boolean => Presence.in(cluster).isShared(one);
  const identityOf = ({ field, namespace }: Placed): string => {
    const { kind, name } = field.resource.id;
    return `${kind}/${kind.startsWith('Namespaced') ? namespace : ''}/${name}`;
  };
  const shared = [...groupBy(all.filter(isShared), identityOf).values()].flatMap((namesakes) => {
    const [first] = namesakes;
    const rivals = namesakes.filter((one) => one.holder !== first.holder && !isSameJson(specOf(one), specOf(first)));
    const kept = [...namesakes.filter(({ holder }) => holder === first.holder), ...rivals];
    return kept.map((one) => ({ ...one, isContested: rivals.length > 0 }));
  });
  return [...shared, ...all.flatMap((one) => (isSent(one) && !isShared(one) ? { ...one, isContested: false } : []))];
}

function isOfKyverno(object: Field<unknown>): object is Field<ValidatingPolicy> {
  return object.isSet && isKyvernoPolicy(object.resource.id);
}

function isOfServer(object: Field<unknown>): object is Field<ValidatingAdmissionPolicy> {
  return object.isSet && isOfKind(object.resource, POLICY);
}

function isBinding(object: Field<unknown>): object is Field<ValidatingAdmissionPolicyBinding> {
  return isOfKind(object.resource, BINDING);
}
