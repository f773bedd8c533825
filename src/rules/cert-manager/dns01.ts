import { nameserver } from '../../kube/ecosystems/cert-manager/formats.ts';
import type { AzureDns, Cloudflare, Dns01, Rfc2136 } from '../../kube/ecosystems/cert-manager/issuer.ts';
import type { Field } from '../../model/field.ts';
import type { Context } from '../../model/rule.ts';
import { checkAnyOf, checkNotSeveral, checkOneOf } from '../checks/alternatives.ts';
import { checkAtMostOne } from '../checks/choices.ts';
import { refusedSince } from '../checks/later-releases.ts';
import { checkEnum, checkRequired, checkRequiredFormat } from '../checks/strings.ts';
import { checkHas, checkSecretKey, unlessEmpty } from './fields.ts';

// The webhook lets acmeDNS stand beside a provider of the first list, and not beside one of the second.
const EARLY_PROVIDERS = ['akamai', 'azureDNS', 'cloudDNS', 'cloudflare', 'route53'] as const;
const LATE_PROVIDERS = ['digitalocean', 'rfc2136', 'webhook'] as const;

const AKAMAI_SECRETS = ['accessTokenSecretRef', 'clientSecretSecretRef', 'clientTokenSecretRef'] as const;
const AZURE_CLOUDS = ['', 'AzurePublicCloud', 'AzureChinaCloud', 'AzureGermanCloud', 'AzureUSGovernmentCloud'];
const TSIG_ALGORITHMS = ['', 'HMACMD5', 'HMACSHA1', 'HMACSHA256', 'HMACSHA512'];

export function checkDns01(dns01: Field<Dns01>, context: Context): void {
  if (!dns01.isSet) return;
  checkEnum(dns01.at('cnameStrategy'), ['', 'None', 'Follow'], context);
  checkAnyOf(dns01, ['acmeDNS', ...EARLY_PROVIDERS, ...LATE_PROVIDERS], context, ['cnameStrategy', 'nameservers']);
  checkNotSeveral(dns01, [...EARLY_PROVIDERS, ...LATE_PROVIDERS], context);
  checkNotSeveral(dns01, ['acmeDNS', ...LATE_PROVIDERS], context);

  const route53 = dns01.at('route53');
  checkHas(dns01.at('acmeDNS'), ['host', 'accountSecretRef'], context);
  checkHas(dns01.at('akamai'), ['serviceConsumerDomain', ...AKAMAI_SECRETS], context);
  checkHas(dns01.at('cloudDNS'), ['project'], context);
  checkHas(dns01.at('digitalocean'), ['tokenSecretRef'], context);
  checkHas(dns01.at('webhook'), ['solverName'], context);
  checkAtMostOne([unlessEmpty(route53.at('accessKeyID')), route53.at('accessKeyIDSecretRef')], context);
  const selectors = [
    dns01.at('acmeDNS').at('accountSecretRef'),
    ...AKAMAI_SECRETS.map((key) => dns01.at('akamai').at(key)),
    dns01.at('cloudDNS').at('serviceAccountSecretRef'),
    dns01.at('digitalocean').at('tokenSecretRef'),
    route53.at('accessKeyIDSecretRef'),
  ];
  for (const selector of selectors) checkSecretKey(selector, context);
  checkAzure(dns01.at('azureDNS'), context);
  checkCloudflare(dns01.at('cloudflare'), context);
  checkRfc2136(dns01.at('rfc2136'), context);
}

export function checkNewerDns01(dns01: Field<Dns01>, context: Context): void {
  const identity = dns01.at('azureDNS').at('managedIdentity');
  const tenant = identity.at('tenantID');
  if (!tenant.value || identity.value?.clientID) return;
  const { report } = refusedSince('cert-manager 1.17', context);
  report.forbidden(tenant, 'tenantID needs the clientID of the identity', 'Name the identity by clientID alone.');
}

function checkAzure(azure: Field<AzureDns>, context: Context): void {
  const [identity, secret] = [azure.at('managedIdentity'), azure.at('clientSecretSecretRef')];
  checkHas(azure, ['subscriptionID', 'resourceGroupName'], context);
  checkEnum(azure.at('environment'), AZURE_CLOUDS, context);
  checkAtMostOne([identity.at('clientID'), identity.at('resourceID')].map(unlessEmpty), context);
  const principal = [unlessEmpty(azure.at('clientID')), unlessEmpty(azure.at('tenantID')), secret];
  const given = principal.find(({ isSet }) => isSet);
  if (!given) return;
  checkSecretKey(secret, context);
  checkAtMostOne([given, identity], context);
  if (identity.isSet) return;
  const help = 'A service principal needs clientID, tenantID and clientSecretSecretRef. Set all three, or none.';
  for (const part of principal) checkRequired(part.restingOn(given), context, help);
}

function checkCloudflare(cloudflare: Field<Cloudflare>, context: Context): void {
  if (!cloudflare.isSet) return;
  const [key, token] = [cloudflare.at('apiKeySecretRef'), cloudflare.at('apiTokenSecretRef')];
  checkOneOf(cloudflare, ['apiTokenSecretRef', 'apiKeySecretRef'], context, ['email']);
  checkSecretKey(key, context);
  checkSecretKey(token, context);
  if (key.isSet && !token.isSet)
    checkRequired(cloudflare.at('email'), context, 'An API key needs the email address of its account. Set email.');
}

function checkRfc2136(server: Field<Rfc2136>, context: Context): void {
  if (!server.isSet) return;
  const [name, secret] = [server.at('tsigKeyName'), server.at('tsigSecretSecretRef')];
  const algorithm = server.at('tsigAlgorithm');
  checkRequiredFormat(server.at('nameserver'), nameserver, context);
  if (!TSIG_ALGORITHMS.includes(algorithm.value?.toUpperCase() ?? '')) checkEnum(algorithm, TSIG_ALGORITHMS, context);
  const help = 'A TSIG key needs both tsigKeyName and tsigSecretSecretRef.';
  if (name.value && checkRequired(secret, context, help)) checkSecretKey(secret, context);
  if (secret.value?.name && secret.value.key) checkRequired(name, context, help);
}
