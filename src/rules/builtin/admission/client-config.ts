import type { ServiceReference, WebhookClientConfig } from '../../../kube/generated/admissionregistration-v1.ts';
import { dnsSubdomain, type Format } from '../../../kube/names.ts';
import { parseUrl } from '../../../kube/url.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { quote } from '../../../model/wording.ts';
import { checkExactlyOne } from '../../checks/choices.ts';
import { named } from '../../checks/describe.ts';
import { checkPortNumber } from '../../checks/ports.ts';
import { checkOptionalFormat, checkRequired } from '../../checks/strings.ts';

const servicePath: Format = {
  help: 'Write a path such as "/validate/pods": after each "/" come lower-case letters, digits, "-" and ".", with a letter or digit at each end.',
  faultOf(text): string | undefined {
    if (!text.startsWith('/')) return 'does not start with "/"';
    if (text.includes('//')) return 'contains "//"';
    for (const segment of text.split('/').filter(Boolean)) {
      const fault = dnsSubdomain.faultOf(segment);
      if (fault) return `has the segment ${quote(segment)}, which ${fault}`;
    }
    return undefined;
  },
};

/** How the server reaches an admission or conversion webhook. */
export function checkClientConfig(config: Field<WebhookClientConfig>, context: Context): void {
  checkExactlyOne(config, ['service', 'url'], context);
  const url = config.at('url');
  const service = config.at('service');
  if (url.isSet && !service.isSet) checkUrl(url, context);
  if (service.isSet && !url.isSet) checkService(service, context);
}

function checkUrl(url: Field<string>, { report, minor }: Context): void {
  const fault = urlFault(url.value ?? '', minor);
  if (!fault) return;
  // A user, a query or a fragment may hold a password or a token.
  const subject = /[@?#]/.test(url.value ?? '') ? url.label : named(url);
  report.invalid(url, `${subject} ${fault}`, 'Write it as "https://host:port/path". The port and path are optional.');
}

function urlFault(text: string, minor: number): string | undefined {
  if (text === '') return 'is empty';
  const url = parseUrl(text, minor);
  if ('fault' in url) return url.fault;
  if (url.scheme !== 'https') return 'does not start with "https://"';
  if (!url.host) return 'has no host';
  if (url.user !== undefined) return 'must not have a user name or password';
  if (url.query) return 'must not have a query';
  return url.fragment ? 'must not have a fragment' : undefined;
}

function checkService(service: Field<ServiceReference>, context: Context): void {
  checkRequired(service.at('name'), context, "Name the Service in front of the webhook's server.");
  checkRequired(service.at('namespace'), context, "Name the Service's namespace: it has no default.");
  if (service.at('port').isSet) checkPortNumber(service.at('port'), context);
  checkOptionalFormat(service.at('path'), servicePath, context);
}
