import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import type { ServiceReference } from '../generated/admissionregistration-v1.ts';
import type { PodTemplateSpec, Service } from '../generated/core-v1.ts';
import { PodIndex } from '../pod-index.ts';

/** The Pods of a Job may share a backend's labels, but they do not stay to serve. */
const SERVING_KINDS: ReadonlySet<string> = new Set([
  'DaemonSet',
  'Deployment',
  'Pod',
  'ReplicaSet',
  'ReplicationController',
  'StatefulSet',
]);

export interface Backend {
  /** It has no value if it could not be decoded. */
  readonly service: Field<Service>;
  /** The Pod templates that the Service selects. The `resource` of each is the workload. */
  readonly workloads: readonly Field<PodTemplateSpec>[];
}

/** What serves the `service` of a webhook, a CRD's conversion or an APIService, if the target has that Service. */
export function backendOf(
  reference: Pick<ServiceReference, 'namespace' | 'name'> | undefined,
  neighbours: Neighbours,
  pods?: PodIndex,
): Backend | undefined {
  const { namespace = '', name = '' } = reference ?? {};
  const service = neighbours.find({ group: '', kind: 'Service', namespace, name }) as Field<Service> | undefined;
  if (!service) return undefined;
  const { selector = {}, type } = service.value?.spec ?? {};
  if (type === 'ExternalName' || Object.keys(selector).length === 0) return { service, workloads: [] };
  const selected = (pods ?? PodIndex.of(neighbours)).selectedBy({ matchLabels: selector }, namespace);
  return { service, workloads: selected.filter(({ resource }) => SERVING_KINDS.has(resource.id.kind)) };
}
