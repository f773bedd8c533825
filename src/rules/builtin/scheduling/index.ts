import type { Rule } from '../../../model/rule.ts';
import { invalidPriorityClass } from './priority-class.ts';
import { invalidRuntimeClass } from './runtime-class.ts';

export const schedulingRules: readonly Rule[] = [invalidPriorityClass, invalidRuntimeClass];
