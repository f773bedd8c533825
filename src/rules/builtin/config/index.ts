import type { Rule } from '../../../model/rule.ts';
import { invalidConfigMap } from './config-map.ts';
import { invalidSecret } from './secret.ts';

export const configRules: readonly Rule[] = [invalidConfigMap, invalidSecret];
