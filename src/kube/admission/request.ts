import type { Field } from '../../model/field.ts';
import { isJsonObject } from '../../model/json.ts';
import { type Neighbours, namespaceAddress } from '../../model/neighbours.ts';
import { valueAt } from '../../model/path.ts';
import { groupOf } from '../../model/resource.ts';
import { lenderOfLabels } from '../defaults/lent-labels.ts';
import type { Labels } from '../label-selector.ts';
import { NAMESPACE_NAME_LABEL } from '../object-meta.ts';
import { type ApiResource, apiResourceOf } from './api-resources.ts';

export type Operation = 'CREATE' | 'UPDATE' | 'DELETE' | 'CONNECT';

export interface KnownLabels {
  readonly labels: Labels;
  /** False where there may be more. */
  readonly isComplete: boolean;
}

/** What the server goes by when it picks the webhooks and policies for a request. */
export interface AdmissionRequest extends ApiResource {
  readonly operation: Operation;
  readonly subresource: string;
  readonly name: string;
  /** Empty for a cluster-scoped object, and where it is chosen at deployment. */
  readonly namespace: string;
  readonly objectLabels: KnownLabels;
  /** A Namespace has its own. Absent for any other cluster-scoped object, which no `namespaceSelector` keeps out. */
  readonly namespaceLabels: KnownLabels | undefined;
}

/** The request that applying an object makes: a `CREATE` at first, and an `UPDATE` after a change. */
export function requestFor(
  object: Field<unknown>,
  neighbours: Neighbours,
  operation: Operation = 'CREATE',
): AdmissionRequest {
  const { id } = object.resource;
  const api = apiResourceOf(id, neighbours);
  const request = { ...api, operation, subresource: '', name: id.name, namespace: '' };
  if (groupOf(id.apiVersion) === '' && id.kind === 'Namespace') {
    const labels = withNameLabel(knownLabelsOf(object), id.name);
    return { ...request, objectLabels: labels, namespaceLabels: labels };
  }
  const objectLabels = knownLabelsOf(lenderOfLabels(object) ?? object);
  if (api.isNamespaced === false) return { ...request, objectLabels, namespaceLabels: undefined };
  const namespace = id.namespace || neighbours.target.namespace || '';
  return { ...request, namespace, objectLabels, namespaceLabels: labelsOfNamespace(namespace, neighbours) };
}

export function labelsOfNamespace(name: string, neighbours: Neighbours): KnownLabels {
  const namespace = neighbours.find(namespaceAddress(name));
  return withNameLabel(namespace ? knownLabelsOf(namespace) : { labels: {}, isComplete: false }, name);
}

/** The labels of an object or a Pod template, without those that hold a placeholder. */
export function knownLabelsOf(object: Field<unknown>): KnownLabels {
  const { written, unknowns = [] } = object.resource;
  const found = valueAt(isJsonObject(object.value) ? object.value : written, ['metadata', 'labels']);
  const path = [...object.path, 'metadata', 'labels'];
  const unknownKeys = unknowns
    .filter((unknown) => path.every((step, index) => (unknown.path[index] ?? step) === step))
    .map((unknown) => unknown.path[path.length]);
  const known = Object.entries(isJsonObject(found) ? found : {}).flatMap(([key, value]) =>
    typeof value === 'string' && !unknownKeys.includes(key) ? [[key, value] as const] : [],
  );
  return { labels: Object.fromEntries(known), isComplete: unknownKeys.length === 0 };
}

export function withNameLabel({ labels, isComplete }: KnownLabels, name: string): KnownLabels {
  return name ? { labels: { ...labels, [NAMESPACE_NAME_LABEL]: name }, isComplete } : { labels, isComplete: false };
}
