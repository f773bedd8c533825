import type { Venafi } from '../../kube/ecosystems/cert-manager/issuer.ts';
import { ISSUERS, type Issuer } from '../../kube/ecosystems/cert-manager/kinds.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { checkAnyOf, checkNotSeveral, checkOneOf } from '../checks/alternatives.ts';
import { checkAtMostOne } from '../checks/choices.ts';
import { refusedSince } from '../checks/later-releases.ts';
import { checkRequired } from '../checks/strings.ts';
import { kind } from '../selectors.ts';
import { checkAcme } from './acme.ts';
import { checkHas, checkNamed, unlessEmpty } from './fields.ts';
import { checkVault } from './vault.ts';

const VENAFI_SERVICES = ['tpp', 'cloud', 'ngts'] as const;

export const invalidIssuer: Rule<Issuer> = defineRule<Issuer>({
  id: 'cert-manager/invalid-issuer',
  severity: 'warning',
  isRefusedByWebhook: true,
  summary: "An Issuer or ClusterIssuer that cert-manager's webhook refuses.",
  details: `An issuer is of exactly one type: \`acme\`, \`ca\`, \`selfSigned\`, \`vault\` or \`venafi\`. An ACME solver is either \`http01\` or
\`dns01\`, with one provider. It also covers the fields and credentials that each type and provider needs, and those that exclude
each other. Every release from 1.15 to 1.21 refuses these.

A type or provider that the gate does not know may be new, and is left to the schema.`,
  upstream: 'cert-manager: internal/apis/certmanager/validation',
  on: kind(...ISSUERS),
  check(issuer, context): void {
    const spec = issuer.at('spec');
    if (!checkRequired(spec, context)) return;
    checkOneOf(spec, ['acme', 'ca', 'selfSigned', 'vault', 'venafi'], context);
    checkAcme(spec.at('acme'), context);
    checkVault(spec.at('vault'), context);
    checkVenafi(spec.at('venafi'), context);
    const ca = spec.at('ca');
    checkHas(ca, ['secretName'], context);
    for (const url of [...ca.at('ocspServers').items(), ...ca.at('issuingCertificateURLs').items()])
      checkRequired(url, context, 'Write a URL, or remove the item.');
  },
});

function checkVenafi(venafi: Field<Venafi>, context: Context): void {
  if (!venafi.isSet) return;
  checkHas(venafi, ['zone'], context);
  checkAnyOf(venafi, VENAFI_SERVICES, context, ['zone']);
  checkNotSeveral(venafi, ['tpp', 'cloud'], context);
  checkHas(venafi.at('tpp'), ['url'], context);
}

export function checkNewerVenafi(venafi: Field<Venafi>, context: Context): void {
  const [tpp, ngts] = [venafi.at('tpp'), venafi.at('ngts')];
  const bundles = [unlessEmpty(tpp.at('caBundle')), tpp.at('caBundleSecretRef')];
  checkAtMostOne(bundles, refusedSince('cert-manager 1.16', context));
  if (!ngts.isSet) return;
  const since = refusedSince('cert-manager 1.21', context);
  checkNotSeveral(venafi, VENAFI_SERVICES, since);
  checkHas(ngts, ['tsgID'], since);
  checkNamed(ngts.at('credentialsRef'), since);
}
