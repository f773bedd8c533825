import type { EndpointSubset, Endpoints } from '../../../kube/generated/core-v1.ts';
import { routableIp } from '../../../kube/ip.ts';
import { dnsLabel, dnsSubdomain } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkFormat, checkOptionalFormat, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkNamedPorts } from './named-ports.ts';

export const invalidEndpoints: Rule<Endpoints> = defineRule({
  id: 'builtin/invalid-endpoints',
  severity: 'error',
  summary: 'An Endpoints object that the API server would refuse.',
  details: `Each subset needs an address, ready or not. An address is an IP that other nodes can reach, so not a host name and not a
loopback or link-local address. Several ports need a name each.`,
  upstream: 'kubernetes: pkg/apis/core/validation, ValidateEndpointsCreate',
  on: kind('v1/Endpoints'),
  check(endpoints, context): void {
    for (const subset of endpoints.at('subsets').items()) {
      checkAddresses(subset, context);
      checkNamedPorts(subset.at('ports').items(), context);
    }
  },
});

function checkAddresses(subset: Field<EndpointSubset>, context: Context): void {
  const addresses = [...subset.at('addresses').items(), ...subset.at('notReadyAddresses').items()];
  if (addresses.length === 0) {
    const help = 'List one in addresses or notReadyAddresses, or remove the subset.';
    context.report.required(subset.at('addresses'), `${subset.label} has no address`, help);
  }
  for (const address of addresses) {
    checkRequiredFormat(address.at('ip'), routableIp, context);
    checkOptionalFormat(address.at('hostname'), dnsLabel, context);
    checkFormat(address.at('nodeName'), dnsSubdomain, context);
  }
}
