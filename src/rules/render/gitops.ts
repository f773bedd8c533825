import type { RuleInfo } from '../../model/rule.ts';

export const gitOpsRules: readonly RuleInfo[] = [
  {
    id: 'render/missing-path',
    severity: 'error',
    summary: 'A Flux or Argo CD object that names a path which this repository lacks.',
    details:
      'The cluster accepts the object, and the controller then fails to deploy it. It is a warning where the files leave doubt: the object is suspended, a chart printed it from values that nobody may deploy, its source follows another branch, or there is no git repository to take paths from.',
  },
  {
    id: 'render/not-followed',
    severity: 'notice',
    summary: 'Something that Flux or Argo CD deploys and that the gate cannot render.',
    details:
      'The object itself is checked. What it deploys is not, since it comes from another repository or depends on the cluster.',
  },
  {
    id: 'render/unsupported-tool',
    severity: 'notice',
    summary: 'A Helmfile or a Jsonnet project, which the gate does not render.',
    details:
      'What it gives is not checked. Run `helmfile template`, `jsonnet` or `tk export` in an earlier step, and give the output to the gate.',
  },
];
