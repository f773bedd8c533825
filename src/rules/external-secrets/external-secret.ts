import { goDuration } from '../../kube/duration.ts';
import {
  CLUSTER_EXTERNAL_SECRETS,
  type ClusterExternalSecret,
  type DataFrom,
  DEFAULT_POLICIES,
  EXTERNAL_SECRETS,
  type ExternalSecret,
  type ExternalSecretSpec,
  type SecretTarget,
} from '../../kube/ecosystems/external-secrets/kinds.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { checkAnyOf } from '../checks/alternatives.ts';
import { checkAtMostOne } from '../checks/choices.ts';
import { named } from '../checks/describe.ts';
import { checkUnique } from '../checks/lists.ts';
import { checkFormat, checkRequired } from '../checks/strings.ts';
import { kind } from '../selectors.ts';

/** For each deletion policy, the creation policies that it cannot go with. */
const CONFLICTS: ReadonlyMap<string | undefined, readonly string[]> = new Map([
  ['Delete', ['Merge', 'None', 'CreateOrMerge']],
  ['Merge', ['None']],
]);

export const invalidExternalSecret: Rule<ExternalSecret> = defineRule<ExternalSecret>({
  id: 'external-secrets/invalid-external-secret',
  severity: 'warning',
  isRefusedByWebhook: true,
  summary: 'An ExternalSecret that the webhook of External Secrets refuses.',
  details: `It needs \`data\` or \`dataFrom\`, and each item of \`dataFrom\` takes one of \`extract\`, \`find\` and a generator. With the
\`deletionPolicy\` \`Retain\`, which is the default, no \`secretKey\` may repeat. \`Delete\` is only for a Secret that the operator
creates, and \`Merge\` does not go with the \`creationPolicy\` \`None\`. \`refreshInterval\` has no unit for days. Every release from
0.10 to 2.9 refuses these.`,
  upstream: 'external-secrets: apis/externalsecrets/v1/externalsecret_validator.go',
  on: kind(...EXTERNAL_SECRETS),
  check(secret, context): void {
    checkSpec(secret.at('spec'), context);
  },
});

export const unusableClusterExternalSecret: Rule<ClusterExternalSecret> = defineRule<ClusterExternalSecret>({
  id: 'external-secrets/unusable-cluster-external-secret',
  severity: 'warning',
  summary: 'A ClusterExternalSecret from which the operator can make no ExternalSecret.',
  details: `No webhook checks a ClusterExternalSecret, so it is accepted. Each ExternalSecret that is made from its
\`externalSecretSpec\` is then refused, for the faults that \`external-secrets/invalid-external-secret\` lists. The operator also
cannot read one whose \`refreshTime\` is not a duration.`,
  on: kind(...CLUSTER_EXTERNAL_SECRETS),
  check(secret, context): void {
    const spec = secret.at('spec');
    checkFormat(spec.at('refreshTime'), goDuration, context);
    if (spec.isSet) checkSpec(spec.at('externalSecretSpec'), context);
  },
});

function checkSpec(spec: Field<ExternalSecretSpec>, context: Context): void {
  if (!checkRequired(spec, context)) return;
  const [data, dataFrom] = [spec.at('data'), spec.at('dataFrom')];
  checkFormat(spec.at('refreshInterval'), goDuration, context);
  checkPolicies(spec.at('target'), context);
  if (!data.value?.length && !dataFrom.value?.length) {
    const message = 'the ExternalSecret fetches nothing: it needs data or dataFrom';
    context.report.required(spec.restingOn(data, dataFrom), message, 'Add an item to one of them.');
  }
  for (const item of dataFrom.items()) checkDataFrom(item, context);
  const deletion = spec.at('target').at('deletionPolicy').or(DEFAULT_POLICIES.deletionPolicy);
  if (deletion.value !== 'Retain') return;
  const keys = data.items().map((item) => item.at('secretKey').restingOn(spec.at('target').at('deletionPolicy')));
  checkUnique(keys, context);
}

function checkPolicies(target: Field<SecretTarget>, { report }: Context): void {
  const [creation, deletion] = [target.at('creationPolicy'), target.at('deletionPolicy')];
  if (!CONFLICTS.get(deletion.value)?.includes(creation.value ?? '')) return;
  report.forbidden(
    deletion,
    `${named(deletion)} does not go with ${named(creation)}`,
    'Set creationPolicy to "Owner", or deletionPolicy to "Retain".',
    { field: creation, message: 'the creationPolicy' },
  );
}

function checkDataFrom(item: Field<DataFrom>, context: Context): void {
  const source = item.at('sourceRef');
  checkAnyOf(item, ['extract', 'find', 'sourceRef'], context, ['rewrite']);
  checkAtMostOne([item.at('extract'), item.at('find'), source.at('generatorRef')], context);
  if (source.isSet) checkAnyOf(source, ['storeRef', 'generatorRef'], context);
}
