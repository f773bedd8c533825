import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import { kindKey } from '../../model/resource.ts';
import type { PersistentVolumeClaimSpec, PodSpec, Service, ServiceSpec } from '../generated/core-v1.ts';
import type { ResourceClaim, ResourceClaimSpec } from '../generated/resource-v1.ts';
import { nanosOf, roundUp, UNIT } from '../quantity.ts';
import { COMPUTE_RESOURCES, isExtendedResource, isHugePages, OBJECT_COUNTS } from '../resource-names.ts';
import { apiResourceOf } from './api-resources.ts';
import type { Side } from './limit-defaults.ts';
import { totalsForQuota } from './pod-totals.ts';

/** What one object takes, in billionths, by each name that a quota may have for it. */
export type Usage = ReadonlyMap<string, bigint>;

/** What every namespace gets from a controller, by kind and name. */
export const IN_EVERY_NAMESPACE: ReadonlyMap<string, Usage> = new Map([
  ['ConfigMap kube-root-ca.crt', countOf('configmaps')],
  ['ServiceAccount default', countOf('serviceaccounts')],
]);

const MOST_DEVICES = 32;

/** One object of a resource such as `deployments.apps`. A few core ones go by their bare name too. */
export function countOf(resource: string): Map<string, bigint> {
  return new Map(
    [...(OBJECT_COUNTS.includes(resource) ? [resource] : []), `count/${resource}`].map((name) => [name, UNIT]),
  );
}

/** For any kind but Pods and PersistentVolumeClaims. */
export function usageOfObject(object: Field<unknown>, holder: Neighbours): Usage {
  const { id } = object.resource;
  const { group, resource, isNamespaced } = apiResourceOf(id, holder);
  // The server charges nothing for Events.
  if (isNamespaced === false || resource === 'events') return new Map();
  if (kindKey(id) === 'v1/Service') return usageOfService((object as Field<Service>).value?.spec);
  if (kindKey(id) === 'resource.k8s.io/v1/ResourceClaim')
    return usageOfDevices((object as Field<ResourceClaim>).value?.spec);
  return countOf(group ? `${resource}.${group}` : resource);
}

export function usageOfPod(spec: PodSpec | undefined): Usage {
  const usage = countOf('pods');
  for (const [name, amount] of totalsForQuota(spec, 'requests')) {
    const isNative = COMPUTE_RESOURCES.includes(name) || isHugePages(name);
    if (isNative) usage.set(name, amount);
    if (isNative || isExtendedResource(name)) usage.set(`requests.${name}`, amount);
  }
  for (const [name, amount] of totalsForQuota(spec, 'limits'))
    if (COMPUTE_RESOURCES.includes(name)) usage.set(`limits.${name}`, amount);
  return usage;
}

/** The request or limit of a container that a quota's name stands for. */
export function amountNamed(name: string): { readonly side: Side; readonly resource: string } {
  return {
    side: name.startsWith('limits.') ? 'limits' : 'requests',
    resource: name.replace(/^(?:requests|limits)\./, ''),
  };
}

export function usageOfClaim(spec: PersistentVolumeClaimSpec | undefined, storageClass: string | undefined): Usage {
  const size = roundUp(nanosOf(spec?.resources?.requests?.storage), UNIT);
  const usage = countOf('persistentvolumeclaims').set('requests.storage', size);
  const prefix = `${storageClass}.storageclass.storage.k8s.io/`;
  return storageClass
    ? usage.set(`${prefix}persistentvolumeclaims`, UNIT).set(`${prefix}requests.storage`, size)
    : usage;
}

/** A request with alternatives is charged the most that it may take of each class. */
export function usageOfDevices(spec: ResourceClaimSpec | undefined): Usage {
  const usage = countOf('resourceclaims.resource.k8s.io');
  for (const { exactly, firstAvailable = [] } of spec?.devices?.requests ?? []) {
    const most = new Map<string, number>();
    for (const { deviceClassName, allocationMode, count = 1 } of exactly ? [exactly] : firstAvailable) {
      const name = `${deviceClassName}.deviceclass.resource.k8s.io/devices`;
      most.set(name, Math.max(most.get(name) ?? 0, allocationMode === 'All' ? MOST_DEVICES : Number(count)));
    }
    for (const [name, amount] of most) usage.set(name, (usage.get(name) ?? 0n) + BigInt(amount) * UNIT);
  }
  return usage;
}

function usageOfService({ type, ports = [], allocateLoadBalancerNodePorts }: ServiceSpec = {}): Usage {
  const usage = countOf('services');
  if (type === 'LoadBalancer') usage.set('services.loadbalancers', UNIT);
  else if (type !== 'NodePort') return usage;
  const isOptedOut = type === 'LoadBalancer' && allocateLoadBalancerNodePorts === false;
  return usage.set('services.nodeports', BigInt(ports.filter(({ nodePort }) => nodePort || !isOptedOut).length) * UNIT);
}
