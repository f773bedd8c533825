import type { Rule } from '../../../model/rule.ts';
import { invalidFlowSchema } from './flow-schema.ts';
import { invalidPriorityLevel } from './priority-level.ts';

export const flowControlRules: readonly Rule[] = [invalidFlowSchema, invalidPriorityLevel];
