import type {
  IPBlock,
  NetworkPolicy,
  NetworkPolicyPeer,
  NetworkPolicyPort,
} from '../../../kube/generated/networking-v1.ts';
import { cidrRange, containsIp, parseCidr } from '../../../kube/ip.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkMaxItems } from '../../checks/lists.ts';
import { checkPortNumber, checkPortNumberOrName, checkProtocol } from '../../checks/ports.ts';
import { checkEnum, checkFormat, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

const POLICY_TYPES = ['Ingress', 'Egress'];

export const invalidNetworkPolicy: Rule<NetworkPolicy> = defineRule({
  id: 'builtin/invalid-network-policy',
  severity: 'error',
  summary: 'A NetworkPolicy that the API server would refuse.',
  details: `A peer has selectors or an \`ipBlock\`, not both and not neither. Each exception of a block is a smaller range inside it.
\`endPort\` needs a numbered \`port\` that is not above it.`,
  upstream: 'kubernetes: pkg/apis/networking/validation, ValidateNetworkPolicy',
  on: kind('networking.k8s.io/v1/NetworkPolicy'),
  check(policy, context): void {
    const spec = policy.at('spec');
    checkLabelSelector(spec.at('podSelector'), context);
    checkMaxItems(spec.at('policyTypes'), POLICY_TYPES.length, context);
    for (const type of spec.at('policyTypes').items()) checkEnum(type, POLICY_TYPES, context);
    for (const rule of spec.at('ingress').items()) {
      for (const peer of rule.at('from').items()) checkPeer(peer, context);
      for (const port of rule.at('ports').items()) checkPort(port, context);
    }
    for (const rule of spec.at('egress').items()) {
      for (const peer of rule.at('to').items()) checkPeer(peer, context);
      for (const port of rule.at('ports').items()) checkPort(port, context);
    }
  },
});

function checkPeer(peer: Field<NetworkPolicyPeer>, context: Context): void {
  const selectors = [peer.at('podSelector'), peer.at('namespaceSelector')].filter(({ isSet }) => isSet);
  const block = peer.at('ipBlock');
  for (const selector of selectors) checkLabelSelector(selector, context);
  const [selector] = selectors;
  if (selector && block.isSet) {
    context.report.forbidden(
      block,
      `ipBlock cannot be in one peer with ${selector.label}`,
      'Start a new list item for it, so that either peer is allowed.',
      { field: selector, message: `${selector.label} is set here` },
    );
  } else if (block.isSet) {
    checkIpBlock(block, context);
  } else if (!selector) {
    const help = 'Set podSelector, namespaceSelector or ipBlock. A selector that matches everything is written "{}".';
    context.report.required(peer, `${peer.label} names no peer`, help);
  }
}

function checkIpBlock(block: Field<IPBlock>, context: Context): void {
  const cidr = block.at('cidr');
  checkRequiredFormat(cidr, cidrRange, context);
  const whole = parseCidr(cidr.value ?? '');
  for (const exception of block.at('except').items()) {
    checkFormat(exception, cidrRange, context, 'exception');
    const part = parseCidr(exception.value ?? '');
    if (!whole || !part) continue;
    if (containsIp(whole, part.address) && writtenPrefix(exception) > writtenPrefix(cidr)) continue;
    context.report.invalid(
      exception,
      `${named(exception, 'exception')} is not a smaller range inside ${named(cidr)}`,
      'Except only a part of the block, or widen the block.',
      { field: cidr, message: 'the block' },
    );
  }
}

/** The server compares the numbers as written, even where one range is IPv4 in IPv6 notation. */
function writtenPrefix(range: Field<string>): number {
  return Number(range.value?.split('/')[1]);
}

function checkPort(entry: Field<NetworkPolicyPort>, context: Context): void {
  const port = entry.at('port');
  const end = entry.at('endPort');
  checkProtocol(entry.at('protocol'), context);
  if (port.isSet) checkPortNumberOrName(port, context);
  if (end.value === undefined) return;
  checkPortNumber(end, context);
  const related = { field: port, message: 'the start of the range' };
  if (typeof port.value !== 'number') {
    const message = `endPort needs a port number to start from, and port is ${port.isSet ? 'a name' : 'not set'}`;
    context.report.invalid(end, message, 'Set port to the first number of the range, or remove endPort.', related);
  } else if (end.value < port.value) {
    context.report.invalid(end, `${named(end)} is below ${named(port)}`, 'Put the lower number in port.', related);
  }
}
