import type { RuleInfo } from '../../model/rule.ts';

/** What can go wrong between a chart or a kustomization and its objects. */
export const renderRules: readonly RuleInfo[] = [
  {
    id: 'render/helm-error',
    severity: 'error',
    summary: 'A chart that Helm cannot render.',
    details: 'None of its objects is checked, and it gets no bundle.',
  },
  {
    id: 'render/kustomize-error',
    severity: 'error',
    summary: 'A kustomization that Kustomize cannot build.',
    details: 'None of its objects is checked, and it gets no bundle.',
  },
];
