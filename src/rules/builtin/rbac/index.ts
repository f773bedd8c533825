import type { Rule } from '../../../model/rule.ts';
import { invalidRoleBinding } from './binding.ts';
import { invalidRole } from './role.ts';

export const rbacRules: readonly Rule[] = [invalidRole, invalidRoleBinding];
