import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { kind, podTemplates } from '../../selectors.ts';
import { eachSourceRange } from '../network/source-ranges.ts';
import { type KindCheck, part } from './parts.ts';

type Check = (field: Field<string>, context: Context) => void;

/** Runs the checks on the older fields for addresses and ranges, which the server used to read leniently. */
export function addressParts(checkAddress: Check, checkRange: Check): KindCheck[] {
  return [
    part(podTemplates(), (template, context) => {
      const spec = template.at('spec');
      for (const server of spec.at('dnsConfig').at('nameservers').items()) checkAddress(server, context);
      for (const alias of spec.at('hostAliases').items()) checkAddress(alias.at('ip'), context);
    }),
    part(kind('v1/Service'), (service, context) => {
      const spec = service.at('spec');
      const listed = [...spec.at('clusterIPs').items(), ...spec.at('externalIPs').items()];
      for (const address of [spec.at('clusterIP'), ...listed]) checkAddress(address, context);
      for (const range of eachSourceRange(service)) checkRange(range, context);
    }),
    part(kind('v1/Endpoints'), (endpoints, context) => {
      for (const subset of endpoints.at('subsets').items()) {
        for (const address of [...subset.at('addresses').items(), ...subset.at('notReadyAddresses').items()])
          checkAddress(address.at('ip'), context);
      }
    }),
    part(kind('networking.k8s.io/v1/NetworkPolicy'), (policy, context) => {
      const spec = policy.at('spec');
      const inbound = spec.at('ingress').items();
      const outbound = spec.at('egress').items();
      const peers = [...inbound.map((rule) => rule.at('from')), ...outbound.map((rule) => rule.at('to'))];
      for (const peer of peers.flatMap((list) => list.items())) {
        const block = peer.at('ipBlock');
        for (const range of [block.at('cidr'), ...block.at('except').items()]) checkRange(range, context);
      }
    }),
    part(kind('discovery.k8s.io/v1/EndpointSlice'), (slice, context) => {
      if (slice.value?.addressType === 'FQDN') return;
      for (const endpoint of slice.at('endpoints').items())
        for (const address of endpoint.at('addresses').items()) checkAddress(address, context);
    }),
    part(kind('v1/Node'), (node, context) => {
      const spec = node.at('spec');
      for (const range of [spec.at('podCIDR'), ...spec.at('podCIDRs').items()]) checkRange(range, context);
    }),
  ];
}
