import type { Field } from '../../model/field.ts';
import type { Neighbours } from '../../model/neighbours.ts';
import type { ValidatingWebhook, ValidatingWebhookConfiguration } from '../generated/admissionregistration-v1.ts';

/** Mutating and validating webhooks alike. The `resource` of each is its configuration. */
export function webhooksIn(neighbours: Neighbours): Field<ValidatingWebhook>[] {
  return neighbours.select({
    kinds: [
      'admissionregistration.k8s.io/v1/MutatingWebhookConfiguration',
      'admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration',
    ],
    select: (object) => (object as Field<ValidatingWebhookConfiguration>).at('webhooks').items(),
  });
}

/** Whether a request is refused when the webhook cannot be reached. */
export function failsClosed({ failurePolicy }: ValidatingWebhook): boolean {
  return failurePolicy !== 'Ignore';
}
