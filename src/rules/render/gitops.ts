import type { RuleInfo } from '../../model/rule.ts';

export const gitOpsRules: readonly RuleInfo[] = [
  {
    id: 'render/missing-path',
    severity: 'warning',
    summary: 'A Flux or Argo CD object that names a path which this repository lacks.',
    details: 'The cluster accepts the object, and the controller then fails to deploy it.',
  },
  {
    id: 'render/not-followed',
    severity: 'notice',
    summary: 'Something that Flux or Argo CD deploys and that the gate cannot render.',
    details:
      'The object itself is checked. What it deploys is not, since it comes from another repository or depends on the cluster.',
  },
];
