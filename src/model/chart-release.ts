import type { Finding } from './finding.ts';
import type { Resource } from './resource.ts';

/** Why Flux adds to a chart's version: `reconcileStrategy: Revision`, an OCI `chartRef`, or `valuesFiles`. */
export type VersionSuffix = 'commit' | 'digest' | 'generation';

/** What a chart prints when it is upgraded, or with the suffix that Flux gives its version. */
export interface ChartVariant {
  readonly type: 'upgrade' | VersionSuffix;
  readonly resources: readonly Resource[];
  /** What went wrong while rendering it. */
  readonly findings: readonly Finding[];
  readonly hasFailed: boolean;
  /** The chart calls `lookup`, which finds on an upgrade what the gate cannot give it. */
  readonly readsCluster?: boolean;
}

/** What matters when Helm itself installs a chart, beyond the objects that `helm template` prints. */
export interface ChartRelease {
  /** Their severity is still to be lowered for a target that Helm may not deploy. */
  readonly faults: readonly Finding[];
  readonly variants: readonly ChartVariant[];
  /** The custom APIs that the user says the cluster has. */
  readonly statedApis: readonly string[];
}
