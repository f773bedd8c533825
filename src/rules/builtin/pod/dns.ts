import { isFeatureOn } from '../../../kube/features.ts';
import type { PodDNSConfig, PodSpec } from '../../../kube/generated/core-v1.ts';
import { ipAddress } from '../../../kube/ip.ts';
import { dnsLabel, dnsSubdomain, type Format, wordFault } from '../../../kube/names.ts';
import { byteLength } from '../../../kube/text.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { checkAtMostOne } from '../../checks/choices.ts';
import { checkMaxItems } from '../../checks/lists.ts';
import {
  checkByteLength,
  checkEnum,
  checkFormat,
  checkOptionalFormat,
  checkRequired,
  checkRequiredFormat,
} from '../../checks/strings.ts';

const MOST_NAMESERVERS = 3;
const MOST_SEARCHES = 32;
const SEARCHES_BYTE_LIMIT = 2048;
const HOSTNAME_BYTE_LIMIT = 64;

const strictSearchDomain: Format = {
  help: `${dnsSubdomain.help} Kubernetes 1.33 also allows "_", and "." by itself.`,
  faultOf: (text) => (text === '.' ? 'is only a dot' : dnsSubdomain.faultOf(text.replace(/\.$/, ''))),
};

const searchDomain: Format = {
  help: 'Use at most 253 lower-case letters, digits, "-", "_" and ".". Each part starts and ends with a letter or digit, and one "_" may come first.',
  faultOf(text): string | undefined {
    if (text === '.') return undefined;
    const domain = text.replace(/\.$/, '');
    const badPart = domain.split('.').find((part) => !/^_?[a-z0-9]/.test(part) || !/[a-z0-9]$/.test(part));
    const partFault = badPart === '' ? 'has an empty part' : badPart && `has the part ${quote(badPart)}`;
    return wordFault(domain, { longest: 253, outside: /[^a-z0-9_.-]/u }) ?? partFault;
  },
};

export function checkDns(spec: Field<PodSpec>, context: Context): void {
  checkOptionalFormat(spec.at('hostname'), dnsLabel, context);
  checkOptionalFormat(spec.at('subdomain'), dnsLabel, context);
  if (spec.value?.hostnameOverride !== undefined) checkHostnameOverride(spec, context);
  checkPolicy(spec, context);
  if (spec.value?.dnsConfig) checkConfig(spec.at('dnsConfig'), context);
  for (const alias of spec.at('hostAliases').items()) {
    checkRequiredFormat(alias.at('ip'), ipAddress, context);
    for (const name of alias.at('hostnames').items()) checkFormat(name, dnsSubdomain, context, 'host name');
  }
}

function checkHostnameOverride(spec: Field<PodSpec>, context: Context): void {
  const name = spec.at('hostnameOverride');
  checkFormat(name, dnsSubdomain, context);
  checkByteLength(name, HOSTNAME_BYTE_LIMIT, context);
  for (const rival of [spec.at('hostNetwork'), spec.at('setHostnameAsFQDN')])
    if (rival.value) checkAtMostOne([rival, name], context);
}

function checkPolicy(spec: Field<PodSpec>, context: Context): void {
  const policy = spec.at('dnsPolicy');
  const config = spec.at('dnsConfig');
  checkEnum(policy, ['ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'], context);
  if (policy.value !== 'None' || config.value?.nameservers?.length) return;
  context.report.required(
    config.at('nameservers'),
    'dnsPolicy "None" needs a name server in dnsConfig.nameservers',
    'List at least one, or choose another dnsPolicy.',
    { field: policy, message: 'the policy' },
  );
}

function checkConfig(config: Field<PodDNSConfig>, context: Context): void {
  const nameservers = config.at('nameservers');
  checkMaxItems(nameservers, MOST_NAMESERVERS, context);
  for (const address of nameservers.items()) checkFormat(address, ipAddress, context, 'name server');
  checkSearches(config.at('searches'), context);
  for (const option of config.at('options').items()) {
    checkRequired(option.at('name'), context, 'Name the resolver option, as in "ndots".');
  }
}

function checkSearches(searches: Field<readonly string[]>, context: Context): void {
  const format = isFeatureOn('RelaxedDNSSearchValidation', context.minor) ? searchDomain : strictSearchDomain;
  for (const domain of searches.items()) checkFormat(domain, format, context, 'search domain');
  checkMaxItems(searches, MOST_SEARCHES, context);
  const bytes = byteLength(searches.value?.join(' ') ?? '');
  if (bytes > SEARCHES_BYTE_LIMIT) {
    const message = `searches take ${bytes} bytes with spaces between them, and the limit is ${SEARCHES_BYTE_LIMIT}`;
    context.report.tooLong(searches, message, 'List fewer or shorter domains.');
  }
}
