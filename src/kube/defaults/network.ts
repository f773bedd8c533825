import type { ServiceSpec } from '../generated/core-v1.ts';
import type { NetworkPolicySpec } from '../generated/networking-v1.ts';
import { isExternallyReachable } from '../service.ts';
import type { DefaultsTable, Draft } from './table.ts';

const THREE_HOURS = 3 * 60 * 60;

export const networkDefaults: DefaultsTable = {
  'v1/Service'(service): void {
    service.spec ??= {};
    defaultServiceSpec(service.spec);
  },
  'v1/Endpoints'({ subsets = [] }): void {
    for (const port of subsets.flatMap(({ ports = [] }) => ports)) port.protocol ||= 'TCP';
  },
  'discovery.k8s.io/v1/EndpointSlice'({ endpoints = [], ports = [] }): void {
    for (const endpoint of endpoints) delete endpoint.deprecatedTopology;
    for (const port of ports) {
      port.name ??= '';
      port.protocol ??= 'TCP';
    }
  },
  'networking.k8s.io/v1/IngressClass'({ spec }): void {
    if (spec?.parameters) spec.parameters.scope ??= 'Cluster';
  },
  'networking.k8s.io/v1/NetworkPolicy'(policy): void {
    policy.spec ??= {};
    defaultNetworkPolicySpec(policy.spec);
  },
};

/** Addresses, IP families and node ports are no defaults: the cluster hands them out, and an update keeps them. */
function defaultServiceSpec(spec: Draft<ServiceSpec>): void {
  spec.type ||= 'ClusterIP';
  spec.sessionAffinity ||= 'None';
  if (spec.sessionAffinity === 'None') delete spec.sessionAffinityConfig;
  if (spec.sessionAffinity === 'ClientIP') {
    const timeoutSeconds = spec.sessionAffinityConfig?.clientIP?.timeoutSeconds ?? THREE_HOURS;
    spec.sessionAffinityConfig = { clientIP: { timeoutSeconds } };
  }
  for (const port of spec.ports ?? []) {
    port.protocol ||= 'TCP';
    port.targetPort ||= port.port ?? 0;
  }
  if (isExternallyReachable(spec)) spec.externalTrafficPolicy ||= 'Cluster';
  if (spec.type !== 'ExternalName') spec.internalTrafficPolicy ??= 'Cluster';
  if (spec.type === 'LoadBalancer') spec.allocateLoadBalancerNodePorts ??= true;
}

function defaultNetworkPolicySpec(spec: Draft<NetworkPolicySpec>): void {
  const { ingress = [], egress = [] } = spec;
  for (const port of [...ingress, ...egress].flatMap(({ ports = [] }) => ports)) port.protocol ??= 'TCP';
  if (!spec.policyTypes?.length) spec.policyTypes = egress.length > 0 ? ['Ingress', 'Egress'] : ['Ingress'];
}
