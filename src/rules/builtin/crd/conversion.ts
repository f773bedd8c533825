import type { CustomResourceConversion, WebhookConversion } from '../../../kube/generated/apiextensions-v1.ts';
import type { Field } from '../../../model/field.ts';
import type { Context } from '../../../model/rule.ts';
import { named } from '../../checks/describe.ts';
import { checkReviewVersions } from '../../checks/review-versions.ts';
import { checkRequired, checkRequiredEnum } from '../../checks/strings.ts';
import { checkClientConfig } from '../admission/client-config.ts';

export function checkConversion(conversion: Field<CustomResourceConversion>, context: Context): void {
  const strategy = conversion.at('strategy');
  const webhook = conversion.at('webhook');
  const related = { field: strategy, message: 'the strategy' };
  checkRequiredEnum(strategy, ['None', 'Webhook'], context);
  if (strategy.value === 'None' && (webhook.value?.clientConfig || webhook.value?.conversionReviewVersions?.length)) {
    const help = 'Remove webhook, or set strategy to "Webhook".';
    context.report.forbidden(webhook, `${named(strategy)} takes no webhook`, help, related);
  }
  if (strategy.value !== 'Webhook') return;
  if (webhook.isSet) {
    checkWebhook(webhook, context);
  } else {
    const help = 'Set webhook, with clientConfig and conversionReviewVersions, or set strategy to "None".';
    context.report.required(webhook, `${named(strategy)} needs a webhook`, help, related);
  }
}

function checkWebhook(webhook: Field<WebhookConversion>, context: Context): void {
  const config = webhook.at('clientConfig');
  if (checkRequired(config, context, 'Set clientConfig, with a service or a url.')) checkClientConfig(config, context);
  checkReviewVersions(webhook.at('conversionReviewVersions'), context);
}
