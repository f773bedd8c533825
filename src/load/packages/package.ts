import type { Finding } from '../../model/finding.ts';
import type { Unchecked } from '../../model/project.ts';

/** A chart or a kustomization: files that mean something only once a program has rendered them. */
export interface Package {
  readonly type: 'chart' | 'kustomization' | 'component';
  readonly directory: string;
  /** Its `Chart.yaml` or `kustomization.yaml`. */
  readonly file: string;
}

const WORDING = {
  chart: {
    reason: 'Helm charts are not rendered',
    help: 'To check it, pipe the output of `helm template` into `manifest-gate check -`.',
  },
  kustomization: {
    reason: 'kustomizations are not rendered',
    help: 'To check it, pipe the output of `kustomize build` into `manifest-gate check -`.',
  },
  component: {
    reason: 'no kustomization includes this component',
    help: 'Include it in a kustomization, and check what that builds.',
  },
} as const;

export function asUnchecked({ type, directory }: Package): Unchecked {
  return { subject: `${type} ${directory}`, reason: WORDING[type].reason, objects: 0 };
}

export function notRendered({ type, file }: Package): Finding {
  return {
    rule: 'gate/not-rendered',
    reason: 'unsupported',
    message: `this ${type} was not rendered, so its objects were not checked`,
    help: WORDING[type].help,
    at: { file },
  };
}
