import type { InlineValues } from '../../model/rendering.ts';
import type { ManifestFile } from '../manifests/classify.ts';
import type { ChartJob, KustomizeJob } from '../render/job.ts';
import type { Held, Objects } from './objects.ts';
import type { Tree } from './tree.ts';

type Unnamed<J> = Omit<J, 'name' | 'reason'>;

/** A directory of this repository, and how Flux or Argo CD deploys it. */
export interface Delivery {
  readonly directory: string;
  readonly build:
    | Unnamed<ChartJob>
    | Unnamed<KustomizeJob>
    | { readonly type: 'plain'; readonly manifests: readonly ManifestFile[] };
  /** The files by which the run's paths select it. */
  readonly files: readonly string[];
  /** The manifests, and the files of the charts, kustomizations and components, that it takes over. */
  readonly replaces: readonly string[];
  /** Where a chart's `set` values, or a kustomization's `fields` and `namespace`, are written. */
  readonly inline?: readonly InlineValues[];
  /** For objects that name none. */
  readonly namespace?: string;
  readonly recreates: boolean;
}

export type Built = Pick<Delivery, 'build' | 'files' | 'replaces' | 'inline'>;

/** An object that deploys something, and what its references lead to. */
export interface Deployer extends Held {
  readonly tree: Tree;
  readonly objects: Objects;
  /** The names that the repository goes by. */
  readonly ownNames: readonly string[];
}
