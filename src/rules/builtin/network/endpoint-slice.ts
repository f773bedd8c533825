import type { Endpoint, EndpointPort, EndpointSlice, ForZone } from '../../../kube/generated/discovery-v1.ts';
import { canonicalIp, parseIp, routableIp } from '../../../kube/ip.ts';
import { dnsLabel, dnsSubdomain, domainName, type Format, labelValue } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named, shown } from '../../checks/describe.ts';
import { checkMaxItems, repeats } from '../../checks/lists.ts';
import { checkFormat, checkRequired, checkRequiredEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkPortDescription } from './named-ports.ts';

const MOST = { endpoints: 1000, addresses: 100, ports: 20_000, hints: 8 } as const;
const CANONICAL_IPV6_SINCE = 33;

export const invalidEndpointSlice: Rule<EndpointSlice> = defineRule({
  id: 'builtin/invalid-endpoint-slice',
  severity: 'error',
  summary: 'An EndpointSlice that the API server would refuse.',
  details: `Each endpoint needs an address of the slice's \`addressType\`, and an IP must be one that other nodes can reach. No two ports
may have the same name, and only one may have none.`,
  upstream: 'kubernetes: pkg/apis/discovery/validation, ValidateEndpointSliceCreate',
  on: kind('discovery.k8s.io/v1/EndpointSlice'),
  check(slice, context): void {
    const type = slice.at('addressType');
    checkRequiredEnum(type, ['IPv4', 'IPv6', 'FQDN'], context);
    checkMaxItems(slice.at('endpoints'), MOST.endpoints, context);
    for (const endpoint of slice.at('endpoints').items()) checkEndpoint(endpoint, type, context);
    checkMaxItems(slice.at('ports'), MOST.ports, context);
    for (const port of slice.at('ports').items()) checkPortDescription(port, context);
    checkDistinctNames(slice.at('ports').items(), 'port', context);
  },
});

function checkEndpoint(endpoint: Field<Endpoint>, type: Field<string>, context: Context): void {
  const addresses = endpoint.at('addresses');
  checkRequired(addresses, context, 'List the address of the endpoint.');
  checkMaxItems(addresses, MOST.addresses, context);
  for (const address of addresses.items()) {
    if (type.value === 'FQDN')
      checkFormat(address.with(address.value?.replace(/\.$/, '')), domainName, context, 'address');
    if (type.value === 'IPv4' || type.value === 'IPv6') checkIp(address, type, context);
  }
  checkFormat(endpoint.at('hostname'), dnsLabel, context);
  checkFormat(endpoint.at('nodeName'), dnsSubdomain, context);
  checkHints(endpoint.at('hints').at('forZones'), labelValue, context);
  checkHints(endpoint.at('hints').at('forNodes'), dnsSubdomain, context);
}

function checkIp(address: Field<string>, type: Field<string>, context: Context): void {
  checkFormat(address, routableIp, context, 'address');
  const family = parseIp(address.value ?? '')?.family;
  if (family && family !== type.value) {
    context.report.invalid(
      address,
      `${named(address, 'address')} is an ${family} address, but addressType is ${shown(type)}`,
      'Give each type of address a slice of its own.',
      { field: type, message: "the slice's type" },
    );
  }
  if (family === 'IPv6' && context.minor >= CANONICAL_IPV6_SINCE) checkFormat(address, canonicalIp, context, 'address');
}

function checkHints(hints: Field<readonly ForZone[]>, format: Format, context: Context): void {
  checkMaxItems(hints, MOST.hints, context);
  for (const hint of hints.items()) checkFormat(hint.at('name').or(''), format, context);
  checkDistinctNames(hints.items(), 'hint', context);
}

/** Unlike elsewhere, having no name counts as a name. */
function checkDistinctNames(
  entries: readonly Field<EndpointPort | ForZone>[],
  noun: string,
  { report }: Context,
): void {
  const names = entries.map((entry) => entry.at('name').or(''));
  for (const [repeat, first] of repeats(names, ({ value }) => value)) {
    const message = repeat.value ? `${named(repeat, `${noun} name`)} is used twice` : `a second ${noun} has no name`;
    report.duplicate(repeat, message, `Give each ${noun} a name of its own.`, {
      field: first,
      message: 'the first one',
    });
  }
}
