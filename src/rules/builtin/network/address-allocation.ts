import type { IPAddress, ServiceCIDR } from '../../../kube/generated/networking-v1.ts';
import { canonicalCidr, canonicalIp, parseCidr } from '../../../kube/ip.ts';
import { dnsSubdomain, pathSegment } from '../../../kube/names.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkOnePerFamily } from '../../checks/addresses.ts';
import { checkFormat, checkOptionalFormat, checkRequired, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

export const invalidIpAddress: Rule<IPAddress> = defineRule({
  id: 'builtin/invalid-ip-address',
  severity: 'error',
  summary: 'An IPAddress that the API server would refuse.',
  details:
    'Its name is the address, in its shortest lower-case spelling, and `parentRef` names the object that holds it.',
  upstream: 'kubernetes: pkg/apis/networking/validation, ValidateIPAddress',
  on: kind('networking.k8s.io/v1/IPAddress', 'networking.k8s.io/v1beta1/IPAddress'),
  check(address, context): void {
    const meta = address.at('metadata');
    const prefix = meta.at('generateName');
    checkOptionalFormat(meta.at('name'), canonicalIp, context);
    checkOptionalFormat(prefix, canonicalIp, context);
    if (prefix.value && !meta.value?.name) {
      context.report.forbidden(prefix, 'an IPAddress cannot have a generated name', 'Set name to the address.');
    }
    const parent = address.at('spec').at('parentRef');
    if (!checkRequired(parent, context, 'Name the object that holds the address.')) return;
    checkOptionalFormat(parent.at('group'), dnsSubdomain, context);
    checkRequiredFormat(parent.at('resource'), pathSegment, context);
    checkRequiredFormat(parent.at('name'), pathSegment, context);
    checkOptionalFormat(parent.at('namespace'), pathSegment, context);
  },
});

export const invalidServiceCidr: Rule<ServiceCIDR> = defineRule({
  id: 'builtin/invalid-service-cidr',
  severity: 'error',
  summary: 'A ServiceCIDR that the API server would refuse.',
  details:
    'It holds one range, or one for each IP family. A range is written with its first address, in its shortest lower-case spelling.',
  upstream: 'kubernetes: pkg/apis/networking/validation, ValidateServiceCIDR',
  on: kind('networking.k8s.io/v1/ServiceCIDR', 'networking.k8s.io/v1beta1/ServiceCIDR'),
  check(serviceCidr, context): void {
    const ranges = serviceCidr.at('spec').at('cidrs');
    checkRequired(ranges, context, 'List a range, such as 10.96.0.0/16.');
    for (const range of ranges.items()) checkFormat(range, canonicalCidr, context, 'range');
    checkOnePerFamily(ranges.items(), (text) => parseCidr(text)?.address.family, context);
  },
});
