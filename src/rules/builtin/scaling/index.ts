import type { Rule } from '../../../model/rule.ts';
import { invalidAutoscaler } from './autoscaler.ts';
import { invalidDisruptionBudget } from './disruption-budget.ts';

export const scalingRules: readonly Rule[] = [invalidAutoscaler, invalidDisruptionBudget];
