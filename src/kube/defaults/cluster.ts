import type { NodeSpec } from '../generated/core-v1.ts';
import { dnsLabel } from '../names.ts';
import { NAMESPACE_NAME_LABEL } from '../object-meta.ts';
import { roundUpAmounts } from '../resource-list.ts';
import type { DefaultsTable, Draft } from './table.ts';

export const clusterDefaults: DefaultsTable = {
  'v1/Namespace'(namespace): void {
    const { metadata, spec: { finalizers = [] } = {} } = namespace;
    // A bad name is one fault, so it is kept out of the label.
    if (metadata?.name && !dnsLabel.faultOf(metadata.name)) {
      metadata.labels = { ...metadata.labels, [NAMESPACE_NAME_LABEL]: metadata.name };
    }
    if (!finalizers.includes('kubernetes')) namespace.spec = { finalizers: [...finalizers, 'kubernetes'] };
  },
  'v1/Node'({ spec, status }): void {
    if (spec) defaultNodeSpec(spec);
    roundUpAmounts(status?.capacity);
    roundUpAmounts(status?.allocatable);
    if (status?.capacity) status.allocatable ??= { ...status.capacity };
  },
  'apiregistration.k8s.io/v1/APIService'({ spec }): void {
    if (spec?.service) spec.service.port ??= 443;
  },
};

function defaultNodeSpec(spec: Draft<NodeSpec>): void {
  delete spec.configSource;
  // Where the two disagree, the older field wins.
  if (spec.podCIDR && spec.podCIDR !== spec.podCIDRs?.[0]) spec.podCIDRs = [spec.podCIDR];
  if (spec.podCIDRs?.[0]) spec.podCIDR = spec.podCIDRs[0];
}
