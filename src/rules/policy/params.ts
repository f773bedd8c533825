import { apiResourceOf } from '../../kube/admission/api-resources.ts';
import { type AdmissionRequest, knownLabelsOf } from '../../kube/admission/request.ts';
import type { ParamRef } from '../../kube/generated/admissionregistration-v1.ts';
import { selects } from '../../kube/label-selector.ts';
import { groupBy, remembered } from '../../model/collections.ts';
import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { groupOf } from '../../model/resource.ts';
import type { Bound } from './bindings.ts';
import { hasStandInNamespace, NO_NAMESPACE } from './views.ts';

export type Params =
  /** The policy runs once for each; `undefined` stands for no params. */
  | { readonly type: 'found'; readonly objects: readonly (Field<unknown> | undefined)[] }
  | { readonly type: 'unknown'; readonly reason: string }
  /** The server cannot use the binding for this request. */
  | { readonly type: 'misconfigured'; readonly reason: string };

const NONE: Params = { type: 'found', objects: [undefined] };
/** The objects of one home that a policy's params may be, by the namespace that each goes to. */
type Candidates = ReadonlyMap<string, readonly Field<unknown>[]>;

// Every object asks, so searching the target each time would cost the square of its size.
const candidates = new WeakMap<Bound, readonly Candidates[]>();

export function paramsFor(bound: Bound, request: AdmissionRequest): Params {
  const { policy, binding, homes } = bound;
  const { apiVersion = '', kind = '' } = policy.value?.spec?.paramKind ?? {};
  const reference = binding?.value?.spec?.paramRef;
  if (!kind || (binding && !reference)) return NONE;
  const byHome = remembered(candidates, bound, () => homes.map((home) => candidatesIn(home, bound)));
  if (!reference) {
    const [beside = []] = byHome.map((some) => inNamespace(some, ''));
    return foundOr(beside, `it has no binding, and its file has no ${kind} to serve as its params`);
  }
  const scopes = homes.map((home) => apiResourceOf({ apiVersion, kind, name: '', namespace: '' }, home).isNamespaced);
  const isNamespaced = scopes.find((scope) => scope !== undefined);
  if (isNamespaced === false && reference.namespace)
    return { type: 'misconfigured', reason: `paramRef has a namespace, and a ${kind} has none` };
  if (isNamespaced && !reference.namespace && request.isNamespaced === false && request.kind !== 'Namespace')
    return { type: 'misconfigured', reason: `paramRef names no namespace, and a ${request.kind} has none to lend it` };
  const own = request.kind === 'Namespace' ? request.name : request.namespace;
  const namespace = isNamespaced === false ? '' : reference.namespace || own;
  const referred = byHome.map((some) => inNamespace(some, namespace));
  const index = referred.findIndex((some) => some.length > 0);
  const [objects = [], home] = [referred[index], homes[index]];
  const isPlaced = ({ resource }: Field<unknown>): boolean =>
    resource.id.namespace !== '' && !(home && hasStandInNamespace(resource, home.target));
  if (!namespace && isNamespaced !== false && objects.some(isPlaced)) return { type: 'unknown', reason: NO_NAMESPACE };
  const wanted = reference.name ? `the ${kind} ${reference.name}` : `a ${kind} that its binding selects`;
  return foundOr(objects, `its params, ${wanted}, are not here`);
}

function foundOr(objects: readonly Field<unknown>[], reason: string): Params {
  if (objects.some(({ isSet }) => !isSet)) return { type: 'unknown', reason: 'its params are invalid' };
  return objects.length > 0 ? { type: 'found', objects } : { type: 'unknown', reason };
}

/** A policy with no binding takes those in its own file. */
function candidatesIn({ objects, target }: Neighbours, { policy, binding }: Bound): Candidates {
  const { apiVersion = '', kind } = policy.value?.spec?.paramKind ?? {};
  const reference = binding?.value?.spec?.paramRef;
  const chosen = objects
    .filter(({ resource: { id } }) => id.kind === kind && groupOf(id.apiVersion) === groupOf(apiVersion))
    .filter((object) =>
      reference ? isReferred(object, reference) : object.resource.origin.file === policy.resource.origin.file,
    );
  return groupBy(chosen, ({ resource }) => resource.id.namespace || target.namespace || '');
}

function isReferred(object: Field<unknown>, { name, selector = {} }: ParamRef): boolean {
  return name ? object.resource.id.name === name : selects(selector, knownLabelsOf(object).labels);
}

/** An empty namespace may be any, on either side. */
function inNamespace(some: Candidates, namespace: string): Field<unknown>[] {
  return namespace ? [namespace, ''].flatMap((key) => some.get(key) ?? []) : [...some.values()].flat();
}
