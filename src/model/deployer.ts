import type { Resource } from './resource.ts';

/** What the `deployer` option takes. */
export const DEPLOYER_NAMES = ['kubectl', 'kubectl-server-side', 'helm', 'flux', 'argo-cd'] as const;
export type DeployerName = (typeof DEPLOYER_NAMES)[number];

/** A program with its way of applying. `flux` is a Flux Kustomization; a HelmRelease applies as one of the Helms. */
export type Method =
  | 'kubectl'
  | 'kubectl-server-side'
  | 'helm-3'
  | 'helm-4'
  | 'flux'
  | 'argo-cd'
  | 'argo-cd-server-side'
  | 'argo-cd-replace';

/** What a null in a built-in kind does under only some methods. Each is a row of `kube/disputed-inputs.ts`. */
export type NullDispute =
  | 'zeroedEntry'
  | 'droppedEntry'
  | 'zeroedInUpdate'
  | 'droppedInUpdate'
  | 'zeroedInList'
  | 'erasedField'
  | 'erasedLabels'
  | 'nulledDefaults';

/** What applies a target. */
export interface Deployer {
  /** It uses one of these, and the files do not tell which. */
  readonly methods: readonly Method[];
  /**
   * Nothing names it, or `by` comes from a chart's defaults or may be patched by a parent that was not rendered.
   * Nothing that only it refuses is an error.
   */
  readonly isGuessed?: boolean;
  /** It is Flux's Helm controller, which post-renders what a chart prints. */
  readonly isHelmRelease?: boolean;
  /** The Flux Kustomization, HelmRelease or Application whose settings count. */
  readonly by?: Resource;
}
