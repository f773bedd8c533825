import { CERTIFICATE, type Certificate, ISSUERS, type Issuer } from '../../kube/ecosystems/cert-manager/kinds.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { kind } from '../selectors.ts';
import { checkNewerAcme } from './acme.ts';
import { checkNewerVenafi } from './issuer.ts';
import { checkNewerKeys } from './keys.ts';
import { checkNewerLifetime } from './lifetime.ts';
import { checkNewerVault } from './vault.ts';

export const releaseDependentField: Rule<Certificate & Issuer> = defineRule<Certificate & Issuer>({
  id: 'cert-manager/release-dependent-field',
  severity: 'warning',
  summary: 'A Certificate or issuer that only some releases of cert-manager refuse.',
  details: `| From | The webhook refuses |
|---|---|
| 1.16 | \`renewBeforePercentage\` beside \`renewBefore\` or out of range; two CA bundles for Venafi's TPP |
| 1.17 | A keystore with two passwords or an empty one; an Azure managed identity with \`tenantID\` and no \`clientID\` |
| 1.18 | A \`signatureAlgorithm\` that the key cannot make |
| 1.19 | An HTTP-01 solver with two of \`ingressClassName\`, \`class\` and \`name\` |
| 1.21 | \`..\` in a Vault path; faults in \`renewal\`, \`waitInsteadOfSelfCheck\`, Vault's \`aws\` and Venafi's \`ngts\` |

Before 1.21, \`renewBeforePercentage\` can also overflow on a duration of some years. What cert-manager has come to allow, and a
field whose feature gate is on by default in 1.21, are not reported.`,
  upstream: 'cert-manager: internal/apis/certmanager/validation',
  on: kind(CERTIFICATE, ...ISSUERS),
  check(object, context): void {
    const spec = object.at('spec');
    if (object.resource.id.kind === 'Certificate') {
      checkNewerLifetime(spec, context);
      checkNewerKeys(spec, context);
    } else {
      checkNewerAcme(spec.at('acme'), context);
      checkNewerVault(spec.at('vault'), context);
      checkNewerVenafi(spec.at('venafi'), context);
    }
  },
});
