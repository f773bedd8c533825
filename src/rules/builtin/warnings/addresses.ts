import type { Endpoints, PodTemplateSpec, Service } from '../../../kube/generated/core-v1.ts';
import type { NetworkPolicy } from '../../../kube/generated/networking-v1.ts';
import { formatIp, hasHostBits, networkOf, parseCidr, parseIp } from '../../../kube/ip.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { shown } from '../../checks/describe.ts';
import { kind, podTemplates } from '../../selectors.ts';
import { combine, part } from './parts.ts';

const NOT_CANONICAL = 'is not in the standard form, which controllers may keep rewriting it to';

export const ambiguousAddress: Rule = defineRule({
  id: 'builtin/ambiguous-address',
  severity: 'warning',
  summary: 'An IP address or range that programs read in different ways.',
  details: `Some programs take \`010.0.0.1\` for octal, and \`10.1.2.3/8\` may mean one host or sixteen million. A later release
is to refuse both, and IPv4 addresses in IPv6 notation. An IPv6 address should be in lower case and as short as it can be.`,
  upstream: 'apimachinery: pkg/util/validation, GetWarningsForIP and GetWarningsForCIDR',
  ...combine(
    part(podTemplates(), checkPod),
    part(kind('v1/Service'), checkService),
    part(kind('v1/Endpoints'), checkEndpoints),
    part(kind('networking.k8s.io/v1/NetworkPolicy'), checkPolicy),
    part(kind('discovery.k8s.io/v1/EndpointSlice'), (slice, context) => {
      if (slice.value?.addressType === 'FQDN') return;
      for (const endpoint of slice.at('endpoints').items())
        for (const address of endpoint.at('addresses').items()) checkAddress(address, context);
    }),
    part(kind('v1/Node'), (node, context) => {
      const spec = node.at('spec');
      for (const range of [spec.at('podCIDR'), ...spec.at('podCIDRs').items()]) checkCidr(range, context);
    }),
  ),
});

function checkPod(template: Field<PodTemplateSpec>, context: Context): void {
  const spec = template.at('spec');
  for (const server of spec.at('dnsConfig').at('nameservers').items()) checkAddress(server, context);
  for (const alias of spec.at('hostAliases').items()) checkAddress(alias.at('ip'), context);
}

function checkService(service: Field<Service>, context: Context): void {
  const spec = service.at('spec');
  const balancer = spec.at('loadBalancerIP');
  const listed = [...spec.at('clusterIPs').items(), ...spec.at('externalIPs').items()];
  for (const address of [spec.at('clusterIP'), balancer, ...listed]) checkAddress(address, context);
  for (const range of spec.at('loadBalancerSourceRanges').items()) checkCidr(range, context);
  // The one address that the server does not validate.
  if (balancer.value && !parseIp(balancer.value)) {
    const help = 'Write one address such as 192.0.2.1, or remove the field.';
    context.report.invalid(balancer, `loadBalancerIP ${shown(balancer)} is not an IP address`, help);
  }
}

function checkEndpoints(endpoints: Field<Endpoints>, context: Context): void {
  for (const subset of endpoints.at('subsets').items()) {
    for (const address of [...subset.at('addresses').items(), ...subset.at('notReadyAddresses').items()])
      checkAddress(address.at('ip'), context);
  }
}

function checkPolicy(policy: Field<NetworkPolicy>, context: Context): void {
  const spec = policy.at('spec');
  const inbound = spec.at('ingress').items();
  const outbound = spec.at('egress').items();
  const peers = [...inbound.map((rule) => rule.at('from')), ...outbound.map((rule) => rule.at('to'))];
  for (const peer of peers.flatMap((list) => list.items())) {
    const block = peer.at('ipBlock');
    for (const range of [block.at('cidr'), ...block.at('except').items()]) checkCidr(range, context);
  }
}

function checkAddress(field: Field<string>, { report }: Context): void {
  const address = field.value ? parseIp(field.value) : undefined;
  if (!address || formatIp(address) === field.value || !field.isWritten) return;
  const message = `the address ${shown(field)} ${address.ambiguity ?? NOT_CANONICAL}`;
  report.invalid(field, message, `Write "${formatIp(address)}".`);
}

function checkCidr(field: Field<string>, { report }: Context): void {
  // A Service's source ranges may be padded with spaces.
  const text = field.value?.trim() ?? '';
  const range = parseCidr(text);
  if (!range || !field.isWritten) return;
  const { address } = range;
  const network = `${formatIp(networkOf(range))}/${range.prefix}`;
  if (hasHostBits(range)) {
    const host = `${formatIp(address)}/${address.family === 'IPv4' ? 32 : 128}`;
    const help = `Write "${network}" for the whole range, or "${host}" for the one address.`;
    report.invalid(field, `the range ${shown(field)} has bits set beyond its prefix`, help);
  } else if (network !== text) {
    report.invalid(field, `the range ${shown(field)} ${address.ambiguity ?? NOT_CANONICAL}`, `Write "${network}".`);
  }
}
