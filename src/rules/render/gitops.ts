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
    id: 'render/missing-version',
    severity: 'error',
    summary: 'A chart, version, tag or commit that its source does not have.',
    details:
      'The source answered, and has nothing of that name, or nothing that a deployer could use. The cluster accepts the object, and the controller then fails to deploy it.',
  },
  {
    id: 'render/refused-setting',
    severity: 'error',
    summary: 'A setting of a Flux or Argo CD object that its controller refuses.',
    details:
      'Examples are values that are not valid YAML, a key that the ConfigMap lacks, and an address that does not fit the type of its HelmRepository. Nothing is deployed until it is mended.',
  },
  {
    id: 'render/not-followed',
    severity: 'notice',
    summary: 'Something that Flux or Argo CD deploys and that the gate cannot render.',
    details:
      'The object itself is checked. What it deploys is not, or only in part, since it depends on the cluster, a plugin or a source that the gate cannot read.',
  },
  {
    id: 'render/unsupported-tool',
    severity: 'notice',
    summary: 'A Helmfile or a Jsonnet project, which the gate does not render.',
    details:
      'What it gives is not checked. Run `helmfile template`, `jsonnet` or `tk export` in an earlier step, and give the output to the gate.',
  },
];
