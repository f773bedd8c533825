import type { Rule } from '../../../model/rule.ts';
import { invalidPolicyBinding } from './bindings.ts';
import { invalidMutatingPolicy } from './mutating-policy.ts';
import { invalidValidatingPolicy } from './validating-policy.ts';
import { invalidWebhookConfiguration } from './webhooks.ts';

export const admissionRules: readonly Rule[] = [
  invalidWebhookConfiguration,
  invalidValidatingPolicy,
  invalidMutatingPolicy,
  invalidPolicyBinding,
];
