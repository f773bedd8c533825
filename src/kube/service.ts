import type { ServiceSpec } from './generated/core-v1.ts';

// Each takes a spec that has its defaults.

export function isHeadless({ clusterIP, clusterIPs }: ServiceSpec = {}): boolean {
  return (clusterIP || clusterIPs?.[0]) === 'None';
}

export function hasNodePorts({ type }: ServiceSpec = {}): boolean {
  return type === 'NodePort' || type === 'LoadBalancer';
}

export function isExternallyReachable(spec: ServiceSpec = {}): boolean {
  return hasNodePorts(spec) || (spec.type === 'ClusterIP' && Boolean(spec.externalIPs?.length));
}
