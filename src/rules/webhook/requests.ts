import { apiResourceOf } from '../../kube/admission/api-resources.ts';
import {
  type AdmissionRequest,
  type KnownLabels,
  labelsOfNamespace,
  type Operation,
} from '../../kube/admission/request.ts';
import { parseKindKey } from '../../kube/kinds.ts';
import { NAMESPACE_NAME_LABEL } from '../../kube/object-meta.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { quote } from '../../model/wording.ts';

/** A request that a controller makes, for a namespaced kind given by its key. */
export function controllerRequest(
  kind: string,
  operation: Operation,
  { namespace, objectLabels }: { readonly namespace: string; readonly objectLabels: KnownLabels },
  neighbours: Neighbours,
): AdmissionRequest {
  const api = apiResourceOf({ ...parseKindKey(kind), namespace, name: '' }, neighbours);
  const namespaceLabels = labelsOfNamespace(namespace, neighbours);
  return { ...api, operation, subresource: '', name: '', namespace, objectLabels, namespaceLabels };
}

/** The advice, as an order without its full stop. */
export function excludeNamespace(namespace: string): string {
  return `Add {key: ${NAMESPACE_NAME_LABEL}, operator: NotIn, values: [${quote(namespace)}]} to namespaceSelector.matchExpressions`;
}
