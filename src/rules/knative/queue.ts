import { QUEUE_RESOURCES } from '../../kube/ecosystems/knative/keys.ts';
import { parseQuantity } from '../../kube/quantity.ts';
import { defineRule, type Rule } from '../../model/rule.ts';
import { named } from '../checks/describe.ts';
import { annotationOf, revisions } from './revisions.ts';

export const unusableQueueResources: Rule = defineRule({
  id: 'knative/unusable-queue-resources',
  severity: 'warning',
  summary: 'The queue sidecar is given a negative amount, or a request above its limit.',
  details: "Knative accepts any quantity in these annotations, and Kubernetes then refuses the Revision's Deployment.",
  on: revisions(),
  check(revision, { report }): void {
    for (const [requestKey, limitKey] of QUEUE_RESOURCES) {
      const request = annotationOf(revision, requestKey);
      const limit = annotationOf(revision, limitKey);
      const [asked, most] = [request, limit].map((field) => {
        const nanos = parseQuantity(field.value ?? '')?.nanos;
        if (nanos === undefined || nanos >= 0n) return nanos;
        report.invalid(field, `${named(field)} is negative`, 'Set it to 0 or more.');
        return undefined;
      });
      if (asked === undefined || most === undefined || asked <= most) continue;
      const message = `${named(request)} is more than ${named(limit, 'its limit')}`;
      report.invalid(request, message, 'Lower the request or raise the limit.', { field: limit, message: 'the limit' });
    }
  },
});
