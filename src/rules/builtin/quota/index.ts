import type { Rule } from '../../../model/rule.ts';
import { invalidLimitRange } from './limit-range.ts';
import { invalidResourceQuota } from './resource-quota.ts';

export const quotaRules: readonly Rule[] = [invalidResourceQuota, invalidLimitRange];
