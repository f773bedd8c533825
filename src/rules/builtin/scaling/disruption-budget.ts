import type { PodDisruptionBudget } from '../../../kube/generated/policy-v1.ts';
import { defineRule, type Rule } from '../../../model/rule.ts';
import { checkAtMostOne } from '../../checks/choices.ts';
import { checkLabelSelector } from '../../checks/label-selector.ts';
import { checkCountOrPercent } from '../../checks/numbers.ts';
import { checkEnum } from '../../checks/strings.ts';
import { kind } from '../../selectors.ts';

export const invalidDisruptionBudget: Rule<PodDisruptionBudget> = defineRule<PodDisruptionBudget>({
  id: 'builtin/invalid-disruption-budget',
  severity: 'error',
  summary: 'A PodDisruptionBudget that the API server would refuse.',
  details: `It takes \`minAvailable\` or \`maxUnavailable\`, not both. Either is a number without quotes, or a whole percentage of at
most 100.`,
  upstream: 'kubernetes: pkg/apis/policy/validation, ValidatePodDisruptionBudget',
  on: kind('policy/v1/PodDisruptionBudget'),
  check(budget, context): void {
    const spec = budget.at('spec');
    const bounds = [spec.at('minAvailable'), spec.at('maxUnavailable')];
    checkAtMostOne(bounds, context);
    for (const bound of bounds) checkCountOrPercent(bound, context, 100);
    checkLabelSelector(spec.at('selector'), context);
    checkEnum(spec.at('unhealthyPodEvictionPolicy'), ['IfHealthyBudget', 'AlwaysAllow'], context);
  },
});
