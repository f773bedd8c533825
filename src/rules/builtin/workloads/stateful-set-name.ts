import type { StatefulSet } from '../../../kube/generated/apps-v1.ts';
import { dnsLabel } from '../../../kube/names.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkNameLength, nameOf } from '../../checks/object-name.ts';
import { checkOptionalFormat } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';
import { SERVICE_NAME_CHECKED_SINCE } from './stateful-set.ts';

/** A label's value holds 63 characters, and the dash and the revision's hash take up to 11. */
const LONGEST_STATEFUL_SET_NAME = 52;

export const unusableStatefulSetName: Rule<StatefulSet> = defineRule<StatefulSet>({
  id: 'builtin/unusable-stateful-set-name',
  severity: 'warning',
  summary: 'A name that the API server accepts in a StatefulSet, and refuses in its Pods.',
  details: `Each Pod gets the label \`controller-revision-hash\`: the StatefulSet's name, a dash and a hash of up to 10 characters. A
label holds 63, so with a name of more than 52 the StatefulSet applies and its Pods are refused. The same goes for a \`serviceName\`
that is not a DNS label, which the server itself checks only from Kubernetes 1.33.`,
  on: kind('apps/v1/StatefulSet'),
  check(statefulSet, context): void {
    const why = "it must fit in its Pods' controller-revision-hash label";
    checkNameLength(nameOf(statefulSet.at('metadata')), LONGEST_STATEFUL_SET_NAME, why, context);
    if (context.minor < SERVICE_NAME_CHECKED_SINCE)
      checkOptionalFormat(statefulSet.at('spec').at('serviceName'), dnsLabel, context);
  },
});
