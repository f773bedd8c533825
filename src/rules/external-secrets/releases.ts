import {
  CLUSTER_EXTERNAL_SECRETS,
  type ClusterExternalSecret,
  EXTERNAL_SECRETS,
  type ExternalSecret,
  type SecretTarget,
} from '../../kube/ecosystems/external-secrets/kinds.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { named } from '../checks/describe.ts';
import { refusedSince } from '../checks/later-releases.ts';
import { checkEnum } from '../checks/strings.ts';
import { kind } from '../selectors.ts';

const SECRET_PARTS = ['Data', 'Annotations', 'Labels'];

type Subject = ExternalSecret & ClusterExternalSecret;

export const releaseDependentField: Rule<Subject> = defineRule<Subject>({
  id: 'external-secrets/release-dependent-field',
  severity: 'warning',
  summary: 'A template for a Secret that only newer releases of External Secrets refuse.',
  details: `From 2.4.1, the webhook refuses a template for a bootstrap token, or for the token of a ServiceAccount that it may name.
From 2.9, the \`target\` of a \`templateFrom\` for a Secret is \`Data\`, \`Annotations\` or \`Labels\`. This also covers the
ExternalSecrets that a ClusterExternalSecret makes.`,
  upstream: 'external-secrets: apis/externalsecrets/v1/externalsecret_validator.go',
  on: kind(...EXTERNAL_SECRETS, ...CLUSTER_EXTERNAL_SECRETS),
  check(object, context): void {
    const spec = object.at('spec');
    const target =
      object.resource.id.kind === 'ExternalSecret' ? spec.at('target') : spec.at('externalSecretSpec').at('target');
    checkToken(target, refusedSince('External Secrets 2.4.1', context));
    checkParts(target, refusedSince('External Secrets 2.9', context));
  },
});

function checkToken(target: Field<SecretTarget>, { report }: Context): void {
  const template = target.at('template');
  const type = template.at('type');
  const mayNameAccount =
    template.at('metadata').at('annotations').at('kubernetes.io/service-account.name').isSet ||
    template.value?.templateFrom?.some((source) => source.target?.toLowerCase() === 'annotations');
  const isAccountToken = type.value === 'kubernetes.io/service-account-token' && mayNameAccount;
  if (!isAccountToken && type.value !== 'bootstrap.kubernetes.io/token') return;
  const message = `a template cannot make a token for the cluster, as ${named(type)} does`;
  report.forbidden(type, message, 'Use another type, or create this Secret without the operator.');
}

function checkParts(target: Field<SecretTarget>, context: Context): void {
  const manifest = target.value?.manifest;
  if (manifest && (manifest.apiVersion !== 'v1' || manifest.kind !== 'Secret')) return;
  for (const source of target.at('template').at('templateFrom').items()) {
    const part = source.at('target');
    const lower = part.value?.toLowerCase();
    if (lower && !SECRET_PARTS.some((one) => one.toLowerCase() === lower)) checkEnum(part, SECRET_PARTS, context);
  }
}
