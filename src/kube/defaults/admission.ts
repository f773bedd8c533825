import type {
  MatchResources,
  MutatingWebhookConfiguration,
  ValidatingAdmissionPolicy,
  ValidatingAdmissionPolicyBinding,
  ValidatingWebhook,
  ValidatingWebhookConfiguration,
} from '../generated/admissionregistration-v1.ts';
import type { DefaultsTable, Draft } from './table.ts';

export const admissionDefaults: DefaultsTable = {
  'admissionregistration.k8s.io/v1/MutatingWebhookConfiguration': defaultMutatingWebhooks,
  'admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration': defaultWebhooks,
  'admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy': defaultPolicy,
  'admissionregistration.k8s.io/v1beta1/ValidatingAdmissionPolicy': defaultPolicy,
  'admissionregistration.k8s.io/v1alpha1/ValidatingAdmissionPolicy': defaultPolicy,
  'admissionregistration.k8s.io/v1/MutatingAdmissionPolicy': defaultPolicy,
  'admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicy': defaultPolicy,
  'admissionregistration.k8s.io/v1alpha1/MutatingAdmissionPolicy': defaultPolicy,
  'admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBinding': defaultBinding,
  'admissionregistration.k8s.io/v1beta1/ValidatingAdmissionPolicyBinding': defaultBinding,
  'admissionregistration.k8s.io/v1alpha1/ValidatingAdmissionPolicyBinding': defaultAlphaBinding,
  'admissionregistration.k8s.io/v1/MutatingAdmissionPolicyBinding': defaultBinding,
  'admissionregistration.k8s.io/v1beta1/MutatingAdmissionPolicyBinding': defaultBinding,
  'admissionregistration.k8s.io/v1alpha1/MutatingAdmissionPolicyBinding': defaultAlphaBinding,
};

function defaultWebhooks({ webhooks = [] }: Draft<ValidatingWebhookConfiguration>): void {
  for (const webhook of webhooks) {
    webhook.failurePolicy ??= 'Fail';
    webhook.timeoutSeconds ??= 10;
    defaultMatching(webhook);
    if (webhook.clientConfig?.service) webhook.clientConfig.service.port ??= 443;
  }
}

function defaultMutatingWebhooks(configuration: Draft<MutatingWebhookConfiguration>): void {
  defaultWebhooks(configuration);
  for (const webhook of configuration.webhooks ?? []) webhook.reinvocationPolicy ??= 'Never';
}

function defaultPolicy({ spec }: Draft<ValidatingAdmissionPolicy>): void {
  if (!spec) return;
  spec.failurePolicy ??= 'Fail';
  if (spec.matchConstraints) defaultMatching(spec.matchConstraints);
}

function defaultBinding({ spec }: Draft<ValidatingAdmissionPolicyBinding>): void {
  if (spec?.matchResources) defaultMatching(spec.matchResources);
}

function defaultAlphaBinding(binding: Draft<ValidatingAdmissionPolicyBinding>): void {
  defaultBinding(binding);
  if (binding.spec?.paramRef) binding.spec.paramRef.parameterNotFoundAction ??= 'Deny';
}

function defaultMatching(matching: Draft<MatchResources & Pick<ValidatingWebhook, 'rules'>>): void {
  matching.matchPolicy ??= 'Equivalent';
  matching.namespaceSelector ??= {};
  matching.objectSelector ??= {};
  const { rules = [], resourceRules = [], excludeResourceRules = [] } = matching;
  for (const rule of [...rules, ...resourceRules, ...excludeResourceRules]) rule.scope ??= '*';
}
