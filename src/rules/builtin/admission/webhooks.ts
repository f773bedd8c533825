import type {
  MutatingWebhook,
  MutatingWebhookConfiguration,
} from '../../../kube/generated/admissionregistration-v1.ts';
import { dnsSubdomain, type Format } from '../../../kube/names.ts';
import type { Field } from '../../../model/field.ts';
import { type Context, defineRule, type Rule } from '../../../model/rule.ts';
import { checkExpressionsPresent } from '../../checks/expressions.ts';
import { checkUnique } from '../../checks/lists.ts';
import { checkRange } from '../../checks/numbers.ts';
import { checkReviewVersions } from '../../checks/review-versions.ts';
import { checkEnum, checkRequiredEnum, checkRequiredFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { checkClientConfig } from './client-config.ts';
import { checkFilters, checkMatchConditions } from './matching.ts';
import { checkResourceRule } from './resource-rules.ts';

const webhookName: Format = {
  help: 'Use a lower-case domain name of at least three parts, such as "pods.example.com".',
  faultOf: (text) =>
    dnsSubdomain.faultOf(text) ?? (text.split('.').length < 3 ? 'has fewer than three dot-separated parts' : undefined),
};

// A validating webhook has a mutating one's fields, but for `reinvocationPolicy`.
export const invalidWebhookConfiguration: Rule<MutatingWebhookConfiguration> = defineRule<MutatingWebhookConfiguration>(
  {
    id: 'builtin/invalid-webhook-configuration',
    severity: 'error',
    summary: 'A MutatingWebhookConfiguration or ValidatingWebhookConfiguration that the API server would refuse.',
    details: `Each webhook needs a name of its own with at least three dot-separated parts, \`sideEffects\`, \`admissionReviewVersions\`
with \`v1\` or \`v1beta1\`, and either a Service or an \`https\` URL. Its timeout is 1 to 30 seconds. Each of its rules needs groups,
versions, operations and resources, and a wildcard cannot stand beside what it covers. Selectors, the names of match conditions and
the fields with fixed choices are checked too.`,
    upstream: 'kubernetes: pkg/apis/admissionregistration/validation, ValidateMutatingWebhookConfiguration',
    on: kind(
      'admissionregistration.k8s.io/v1/MutatingWebhookConfiguration',
      'admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration',
    ),
    check(configuration, context): void {
      const webhooks = configuration.at('webhooks').items();
      for (const webhook of webhooks) checkWebhook(webhook, context);
      const names = webhooks.map((webhook) => webhook.at('name'));
      checkUnique(names, context, 'webhook name');
    },
  },
);

function checkWebhook(webhook: Field<MutatingWebhook>, context: Context): void {
  checkRequiredFormat(webhook.at('name'), webhookName, context, 'webhook name');
  checkClientConfig(webhook.at('clientConfig'), context);
  checkReviewVersions(webhook.at('admissionReviewVersions'), context);
  checkRequiredEnum(webhook.at('sideEffects'), ['None', 'NoneOnDryRun'], context);
  checkEnum(webhook.at('failurePolicy'), ['Fail', 'Ignore'], context);
  checkEnum(webhook.at('reinvocationPolicy'), ['Never', 'IfNeeded'], context);
  checkRange(webhook.at('timeoutSeconds'), 1, 30, context);
  for (const rule of webhook.at('rules').items()) checkResourceRule(rule, context);
  checkFilters(webhook, context);
  checkMatchConditions(webhook.at('matchConditions'), context);
  checkExpressionsPresent(webhook, context);
}
