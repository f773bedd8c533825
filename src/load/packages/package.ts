import type { Finding } from '../../model/finding.ts';
import type { Unchecked } from '../../model/project.ts';

/** A chart or a kustomization: files that mean something only once a program has rendered them. */
export interface Package {
  readonly type: 'chart' | 'kustomization' | 'component';
  readonly directory: string;
  /** Its `Chart.yaml` or `kustomization.yaml`. */
  readonly file: string;
  /** For a kustomization, all the files that it uses, through its bases and components too. */
  readonly files?: readonly string[];
  /** For a chart, its `ci/*-values.yaml` files. */
  readonly testValues?: readonly string[];
  /** For a chart, the directories of its `file://` dependencies, and of theirs. */
  readonly siblings?: readonly string[];
}

export function componentAsUnchecked({ directory }: Package): Unchecked {
  return { subject: `component ${directory}`, reason: 'no kustomization includes it', objects: 0 };
}

export function unusedComponent({ file }: Package): Finding {
  return {
    rule: 'gate/not-rendered',
    reason: 'unsupported',
    message: 'no kustomization includes this component, so it was not checked',
    help: 'Include it in a kustomization, or exclude it.',
    at: { file },
  };
}
