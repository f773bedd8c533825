import { openYurtKeys } from '../../kube/ecosystems/openyurt/keys.ts';
import type { TargetRule } from '../../model/neighbours.ts';
import type { Rule } from '../../model/rule.ts';
import { keyRules } from '../checks/key-rules.ts';
import { invalidAppSet } from './app-set.ts';
import { invalidNodePool, unusableNodePool } from './node-pool.ts';
import { releaseDependentField } from './template-scale.ts';
import { ignoredField } from './templates.ts';
import { undefinedPool } from './undefined-pool.ts';
import { invalidUnitedDeployment } from './united-deployment.ts';

/** OpenYurt runs Kubernetes' own checks on a workload template, so it is handed the rules that mirror them. */
export function openYurtRules(builtinRules: readonly Rule[]): Rule[] {
  return [
    invalidNodePool,
    unusableNodePool,
    invalidAppSet(builtinRules),
    invalidUnitedDeployment(builtinRules),
    releaseDependentField,
    ignoredField,
    ...keyRules('openyurt', openYurtKeys),
  ];
}

export const openYurtTargetRules: readonly TargetRule[] = [undefinedPool];
