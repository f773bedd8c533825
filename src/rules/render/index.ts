import type { RuleInfo } from '../../model/rule.ts';
import { gitOpsRules } from './gitops.ts';
import { helmRules } from './helm.ts';
import { kustomizeRules } from './kustomize.ts';

/** What can go wrong between a chart or a kustomization and its objects. */
export const renderRules: readonly RuleInfo[] = [...helmRules, ...kustomizeRules, ...gitOpsRules];
