import { CLUSTER_STORES, PROVIDERS, type SecretStore, STORES } from '../../kube/ecosystems/external-secrets/kinds.ts';
import { compilePattern } from '../../kube/regex.ts';
import type { Field } from '../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../model/rule.ts';
import { checkOneOf } from '../checks/alternatives.ts';
import { named } from '../checks/describe.ts';
import { checkTimeSpan } from '../checks/durations.ts';
import { checkRequired } from '../checks/strings.ts';
import { kind } from '../selectors.ts';

export const invalidStore: Rule<SecretStore> = defineRule<SecretStore>({
  id: 'external-secrets/invalid-store',
  severity: 'warning',
  isRefusedByWebhook: true,
  summary: 'A SecretStore or ClusterSecretStore that External Secrets refuses.',
  details: `A store has exactly one provider, and its \`namespaceRegexes\` must compile. A \`refreshInterval\` that is text is a duration,
and not negative. Every release from 0.10 to 2.9 refuses these. What each provider asks of its own settings is not checked.`,
  upstream: 'external-secrets: apis/externalsecrets/v1/secretstore_validator.go',
  on: kind(...STORES, ...CLUSTER_STORES),
  check(store, context): void {
    const spec = store.at('spec');
    if (!checkRequired(spec, context)) return;
    if (checkRequired(spec.at('provider'), context)) checkOneOf(spec.at('provider'), PROVIDERS, context);
    const interval = spec.at('refreshInterval');
    if (typeof interval.value === 'string') checkTimeSpan(interval.with(interval.value), context);
    for (const condition of spec.at('conditions').items())
      for (const pattern of condition.at('namespaceRegexes').items()) checkPattern(pattern, context);
  },
});

function checkPattern(pattern: Field<string>, { report }: Context): void {
  const compiled = compilePattern(pattern.value ?? '');
  if (!('fault' in compiled)) return;
  const message = `${named(pattern)} is not a regular expression: ${compiled.fault}`;
  report.invalid(pattern, message, 'Write it in the syntax of RE2, where ".*" stands for any text.');
}
