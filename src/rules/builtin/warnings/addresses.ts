import { isFeatureOn } from '../../../kube/features.ts';
import type { Service } from '../../../kube/generated/core-v1.ts';
import { formatIp, hasHostBits, networkOf, parseCidr, parseIp } from '../../../kube/ip.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { shown } from '../../checks/describe.ts';
import { kind } from '../../selectors.ts';
import { isSpecChecked } from '../pod/template.ts';
import { addressParts } from './address-fields.ts';
import { combine, part } from './parts.ts';

const NOT_CANONICAL = 'is not in the standard form, which controllers may keep rewriting it to';

export const ambiguousAddress: Rule = defineRule({
  id: 'builtin/ambiguous-address',
  severity: 'warning',
  summary: 'An IP address or range that programs read in different ways.',
  details: `Some programs take \`010.0.0.1\` for octal, and \`10.1.2.3/8\` may mean one host or sixteen million. Kubernetes 1.36
refuses both, and IPv4 addresses in IPv6 notation. An IPv6 address should be in lower case and as short as it can be.`,
  upstream: 'apimachinery: pkg/util/validation, GetWarningsForIP and GetWarningsForCIDR',
  ...combine(...addressParts(checkAddress, checkCidr), part(kind('v1/Service'), checkBalancerAddress)),
});

export const invalidAddress: Rule = defineRule({
  id: 'builtin/invalid-address',
  severity: 'error',
  summary: 'An ambiguous IP address or range, which the API server refuses from Kubernetes 1.36.',
  details: `With the feature gate \`StrictIPCIDRValidation\`, an address has no leading zeros and is no IPv4 address in IPv6 notation,
and a range starts at its first address.`,
  upstream: 'apimachinery: pkg/util/validation, IsValidIPForLegacyField and IsValidCIDRForLegacyField',
  ...combine(
    ...addressParts(
      (field, context) => {
        if (field.value && parseIp(field.value)?.ambiguity && isStrict(field, context)) checkAddress(field, context);
      },
      (field, context) => {
        const range = field.value ? parseCidr(field.value.trim()) : undefined;
        if (range && (range.address.ambiguity || hasHostBits(range)) && isStrict(field, context))
          checkCidr(field, context);
      },
    ),
  ),
});

/** The one address that the server does not validate. */
function checkBalancerAddress(service: Field<Service>, context: Context): void {
  const balancer = service.at('spec').at('loadBalancerIP');
  checkAddress(balancer, context);
  if (balancer.value && !parseIp(balancer.value)) {
    const help = 'Write one address such as 192.0.2.1, or remove the field.';
    context.report.invalid(balancer, `loadBalancerIP ${shown(balancer)} is not an IP address`, help);
  }
}

function isStrict({ resource }: Field<string>, { minor }: Context): boolean {
  return isSpecChecked(resource.id.kind, minor) && isFeatureOn('StrictIPCIDRValidation', minor);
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
