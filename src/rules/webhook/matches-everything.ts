import { requirementsOf } from '../../kube/admission/match.ts';
import { failsClosed, webhooksIn } from '../../kube/admission/webhooks.ts';
import type { LabelSelector } from '../../kube/generated/meta-v1.ts';
import type { TargetRule } from '../../model/neighbours.ts';
import { count } from '../../model/wording.ts';
import { named } from '../checks/describe.ts';

/** Half the 10 seconds that a controller has by default to renew its Lease. */
const HARMFUL_DELAY_SECONDS = 5;

export const matchesEverything: TargetRule = {
  id: 'webhook/matches-everything',
  severity: 'warning',
  summary: 'A webhook rule for all groups and all resources that objects do not opt in to.',
  details: `Such a rule sends Leases, Events, Nodes and every future kind through the webhook, so the whole cluster is as slow and as
available as it is.

A selector with \`matchLabels\`, \`In\` or \`Exists\` is opt-in; \`NotIn\` and \`DoesNotExist\` match unlabelled objects. A
\`namespaceSelector\` counts only with \`scope: Namespaced\`, because it keeps out no cluster-scoped object but a Namespace.
A webhook with \`matchConditions\` is not reported, nor is one that fails open in under ${HARMFUL_DELAY_SECONDS} seconds, as policy engines do.`,
  check(neighbours, { report }): void {
    for (const webhook of webhooksIn(neighbours)) {
      const { value = {} } = webhook;
      const { objectSelector, namespaceSelector, matchConditions = [], timeoutSeconds = 0 } = value;
      if (isOptIn(objectSelector) || matchConditions.length > 0) continue;
      if (!failsClosed(value) && timeoutSeconds < HARMFUL_DELAY_SECONDS) continue;
      const isByNamespace = isOptIn(namespaceSelector);
      const [wildcard] = webhook
        .at('rules')
        .items()
        .filter((rule) => rule.value?.apiGroups?.includes('*') && !(isByNamespace && rule.value.scope === 'Namespaced'))
        .flatMap((rule) => rule.at('resources').items())
        .filter((resource) => resource.value === '*' || resource.value === '*/*');
      if (!wildcard) continue;
      const reach = isByNamespace
        ? 'every cluster-scoped resource, whatever its namespaceSelector says'
        : 'every resource';
      const harm = failsClosed(value) ? 'are refused' : `can each wait ${count(timeoutSeconds, 'second')}`;
      report.invalid(
        wildcard,
        `${named(webhook.at('name'), 'webhook')} intercepts ${reach}, so while it is down those requests ${harm}`,
        isByNamespace
          ? 'Set scope to Namespaced in this rule, or list the resources that the webhook needs.'
          : 'List the groups and resources that the webhook needs, or add an objectSelector that asks for a label.',
      );
    }
  },
};

function isOptIn(selector: LabelSelector = {}): boolean {
  return requirementsOf(selector).some(({ operator }) => operator === 'In' || operator === 'Exists');
}
