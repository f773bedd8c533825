import { apiResourceOf } from '../../kube/admission/api-resources.ts';
import { knownLabelsOf } from '../../kube/admission/request.ts';
import { type ClusterObjects, type Placed, placedIn } from '../../kube/cluster-objects.ts';
import { Presence } from '../../kube/cluster-presence.ts';
import type { ParamRef } from '../../kube/generated/admissionregistration-v1.ts';
import { selects } from '../../kube/label-selector.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import { isSameJson } from '../../model/json.ts';
import { groupOf } from '../../model/resource.ts';
import type { Admission } from './admission.ts';
import type { BoundPolicy } from './bindings.ts';
import { hasStandInNamespace, NO_NAMESPACE } from './views.ts';

export type Params =
  /** The policy runs once for each; `undefined` stands for no params. */
  | { readonly type: 'found'; readonly objects: readonly (Field<unknown> | undefined)[] }
  | { readonly type: 'unknown'; readonly reason: string }
  /** The server cannot use the binding for this request. */
  | { readonly type: 'misconfigured'; readonly reason: string };

const NONE: Params = { type: 'found', objects: [undefined] };
/** The objects of one home that a policy's params may be, by the namespace that each goes to. */
type Candidates = ReadonlyMap<string, readonly Placed[]>;

interface Search {
  readonly byHome: readonly Candidates[];
  readonly isNamespaced: boolean | undefined;
}

// Every object asks, so searching the cluster each time would cost the square of its size.
const searches = new WeakMap<BoundPolicy, Search>();

export function paramsFor(bound: BoundPolicy, { request, holder }: Admission): Params {
  const { policy, binding, homes, library } = bound;
  const { kind = '' } = policy.value?.spec?.paramKind ?? {};
  const reference = binding?.value?.spec?.paramRef;
  if (!kind || (binding && !reference)) return NONE;
  const { byHome, isNamespaced } = remembered(searches, bound, searchFor);
  if (!reference) {
    const [beside = []] = byHome.map((some) => inNamespace(some, ''));
    return foundOr(beside, `it has no binding, and its file has no ${kind} to serve as its params`);
  }
  if (isNamespaced === false && reference.namespace)
    return { type: 'misconfigured', reason: `paramRef has a namespace, and a ${kind} has none` };
  if (isNamespaced && !reference.namespace && request.isNamespaced === false && request.kind !== 'Namespace')
    return { type: 'misconfigured', reason: `paramRef names no namespace, and a ${request.kind} has none to lend it` };
  const own = request.kind === 'Namespace' ? request.name : request.namespace;
  const namespace = isNamespaced === false ? '' : reference.namespace || own;
  // An object that names no namespace is only taken to share one with its own target.
  const isAtHand = (one: Placed): boolean =>
    !isNamespaced ||
    (namespace !== '' && one.namespace !== '') ||
    one.holder === holder ||
    (reference.namespace !== undefined && bound.parts.some((part) => part.holder === one.holder));
  const referred = byHome.map((some, index) =>
    inNamespace(some, namespace).filter((one) => homes[index] === library.objects || isAtHand(one)),
  );
  const objects = referred.find((some) => some.length > 0) ?? [];
  const isPlaced = ({ field: { resource }, holder: { target } }: Placed): boolean =>
    resource.id.namespace !== '' && !hasStandInNamespace(resource, target);
  if (!namespace && isNamespaced !== false && objects.some(isPlaced)) return { type: 'unknown', reason: NO_NAMESPACE };
  const wanted = reference.name ? `the ${kind} ${reference.name}` : `a ${kind} that its binding selects`;
  return foundOr(objects, `its params, ${wanted}, are not here`);
}

function searchFor(bound: BoundPolicy): Search {
  const { apiVersion = '', kind = '' } = bound.policy.value?.spec?.paramKind ?? {};
  const id = { apiVersion, kind, name: '', namespace: '' };
  const holders = bound.homes.flatMap(({ members }) => members);
  const definer = holders.find((holder) => apiResourceOf(id, holder).isNamespaced !== undefined);
  return {
    byHome: bound.homes.map((home) => candidatesIn(home, bound)),
    isNamespaced: definer && apiResourceOf(id, definer).isNamespaced,
  };
}

function foundOr(found: readonly Placed[], reason: string): Params {
  if (found.some(({ field }) => !field.isSet)) return { type: 'unknown', reason: 'its params are invalid' };
  const firsts = new Map<string, Placed>();
  for (const one of found) {
    const first = remembered(firsts, one.field.resource.id.name, () => one);
    if (first.holder !== one.holder && !isSameJson(first.field.resource.written, one.field.resource.written))
      return { type: 'unknown', reason: 'two targets define its params differently' };
  }
  return found.length > 0 ? { type: 'found', objects: found.map(({ field }) => field) } : { type: 'unknown', reason };
}

/** A policy with no binding takes those in its own file. */
function candidatesIn(home: ClusterObjects, { policy, binding, parts }: BoundPolicy): Candidates {
  const { apiVersion = '', kind } = policy.value?.spec?.paramKind ?? {};
  const reference = binding?.value?.spec?.paramRef;
  const chosen = home.members.flatMap((holder) =>
    holder.objects
      .filter(({ resource: { id } }) => id.kind === kind && groupOf(id.apiVersion) === groupOf(apiVersion))
      .filter((object) =>
        reference ? isReferred(object, reference) : object.resource.origin.file === policy.resource.origin.file,
      )
      .map((object) => placedIn(holder, object)),
  );
  const isThere = (one: Placed): boolean =>
    Presence.in(home).isShared(one) || parts.some(({ holder }) => holder === one.holder);
  return groupBy(chosen.filter(isThere), ({ namespace }) => namespace);
}

function isReferred(object: Field<unknown>, { name, selector = {} }: ParamRef): boolean {
  return name ? object.resource.id.name === name : selects(selector, knownLabelsOf(object).labels);
}

/** An empty namespace may be any, on either side. */
function inNamespace(some: Candidates, namespace: string): Placed[] {
  return namespace ? [namespace, ''].flatMap((key) => some.get(key) ?? []) : [...some.values()].flat();
}
