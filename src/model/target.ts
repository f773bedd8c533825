import type { ChartRelease, ChartSettings } from './chart-release.ts';
import { append } from './collections.ts';
import type { Deployer } from './deployer.ts';
import type { RemoteInput } from './remote.ts';
import type { Resource } from './resource.ts';

/** Objects that are deployed together. Order and bundles are per target. */
export interface Target {
  readonly name: string;
  readonly type: 'plain' | 'helm' | 'kustomize';
  /** Why these objects make one target, as a phrase for the user. */
  readonly reason: string;
  readonly files: readonly string[];
  /** The rest of a chart's files, which a template can read too. */
  readonly otherInputs?: readonly string[];
  readonly remotes?: readonly RemoteInput[];
  readonly resources: readonly Resource[];
  /** Where Helm, Flux or Argo CD puts the objects that name no namespace. */
  readonly namespace?: string;
  /** One for each object that deploys it, or else the one that the user names or the gate guesses. */
  readonly deployers: readonly Deployer[];
  /** Only for a chart that was rendered. */
  readonly release?: ChartRelease;
  /** One for its chart, or for each that its kustomization lists. */
  readonly chartSettings?: readonly ChartSettings[];
  /** One for each Flux or Argo CD object that deploys it, in each cluster. */
  readonly deployments?: readonly Deployment[];
  /** Only for a target that the config file lists: the clusters that it names for it, if any. */
  readonly listedIn?: readonly string[];
  /** The name that the config file gives a listed chart's release. */
  readonly listedRelease?: string;
  /** Only the cluster has some of its chart's values: those of `named` keys, or `any`. */
  readonly unknownValues?: 'named' | 'any';
  /** The chart above it that has no values of its own, and hands down all that its installer gives it. */
  readonly lacksValuesOf?: string;
  /** For an environment that was guessed from the names beside a chart: its last values file. */
  readonly environmentFile?: string;
  /** Only a cluster that does not deploy it has a source of the name that it asks for, so its version is a guess. */
  readonly borrowsSource?: boolean;
  /** The files show that it reaches no cluster. */
  readonly isUndeployed?: boolean;
  /** It failed to render, or one of its files could not be read, so it may have more objects than these. */
  readonly isPartlyRead?: boolean;
  /** It is all of a directory such as `clusters/NAME`, and nothing deploys it. */
  readonly isClusterStart?: boolean;
  /** A Helmfile of the repository installs a release of the same name. */
  readonly isInHelmfile?: boolean;
  /** Flux or Argo CD deploys it, and the repository has a Helmfile or Talos manifests, which may come before those. */
  readonly mayHaveHeadStart?: boolean;
  /** The APIs that its chart asks for, and was told of because the repository has their CRDs. */
  readonly lentApis?: readonly string[];
}

/** Who deploys a target, and where. It identifies the target from one commit to the next. */
export interface Deployment {
  readonly cluster: string;
  /** The name of the root that leads to it. */
  readonly root: string;
  /** The names of the deploying objects between the root and `by`. */
  readonly via: readonly string[];
  readonly by: Resource;
  /** The user's file that `by` came from. */
  readonly file: string;
  /** The target that holds `by`. */
  readonly parent: string | undefined;
  readonly directory: string;
  /** The name of the Helm release, for a chart. */
  readonly release?: string;
  /** The file beside `file` that has the Flux source of `by`, and that nothing deploys. */
  readonly unlistedSource?: string;
  /** Its place among the `sources` of an Application. */
  readonly sourceIndex?: number;
}

/** The names of the targets that have each file. */
export function targetNamesByFile(targets: readonly Pick<Target, 'name' | 'files'>[]): Map<string, string[]> {
  const byFile = new Map<string, string[]>();
  for (const { name, files } of targets) for (const file of files) append(byFile, file, name);
  return byFile;
}
