import { apiResourceOf } from '../../kube/admission/api-resources.ts';
import { type AdmissionRequest, knownLabelsOf } from '../../kube/admission/request.ts';
import type { ParamRef } from '../../kube/generated/admissionregistration-v1.ts';
import { selects } from '../../kube/label-selector.ts';
import type { Field } from '../../model/field.ts';
import { mayShareNamespace, type Neighbours } from '../../model/neighbours.ts';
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
const byKind = new WeakMap<Neighbours, Map<string, Field<unknown>[]>>();

export function paramsFor({ policy, binding, homes }: Bound, request: AdmissionRequest): Params {
  const { apiVersion = '', kind = '' } = policy.value?.spec?.paramKind ?? {};
  const reference = binding?.value?.spec?.paramRef;
  if (!kind || (binding && !reference)) return NONE;
  const ofKind = (home: Neighbours): Field<unknown>[] => objectsOfKind(home, `${groupOf(apiVersion)}/${kind}`);
  if (!reference) {
    const beside = homes
      .slice(0, 1)
      .flatMap(ofKind)
      .filter(({ resource }) => resource.origin.file === policy.resource.origin.file);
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
  const referred = homes.map((home) => ofKind(home).filter((object) => isReferred(object, reference, namespace, home)));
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

function isReferred(
  object: Field<unknown>,
  { name, selector = {} }: ParamRef,
  namespace: string,
  { target }: Neighbours,
): boolean {
  const { id } = object.resource;
  const isChosen = name ? id.name === name : selects(selector, knownLabelsOf(object).labels);
  return isChosen && mayShareNamespace(id.namespace || target.namespace || '', namespace);
}

function objectsOfKind(home: Neighbours, key: string): Field<unknown>[] {
  const known = byKind.get(home) ?? new Map<string, Field<unknown>[]>();
  const objects =
    known.get(key) ?? home.objects.filter(({ resource: { id } }) => `${groupOf(id.apiVersion)}/${id.kind}` === key);
  byKind.set(home, known.set(key, objects));
  return objects;
}
