import type { Finding } from './finding.ts';
import type { Json, JsonObject } from './json.ts';
import { type Path, startsWith } from './path.ts';
import type { InlineValues } from './rendering.ts';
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

export const UNREAD_VALUE = 'helm/unread-value';

/** The topmost key of some values that no template of their chart reads. */
export interface UnreadValue {
  readonly path: Path;
  readonly finding: Finding;
  /** The chart's defaults or schema have the key, so the finding is only for a new version that ends its reading. */
  readonly isDeclared: boolean;
  /** It is itself such a default, which nobody has set. */
  readonly isDefault: boolean;
  /** The keys of the subchart that gets it, joined by dots. */
  readonly subchart: string;
}

/** The values that the user gives to one chart. */
export interface ChartSettings {
  readonly chart: string;
  /** The chart and each subchart, by their keys. It comes with `unread`. */
  readonly members?: ReadonlyMap<string, { readonly name: string; readonly version: string }>;
  /** The one without a file is written in the fields of `inline`. */
  readonly layers: readonly { readonly file?: string; readonly value: JsonObject }[];
  readonly inline?: readonly InlineValues[];
  /** Undefined where the chart did not render, or may read anything. */
  readonly unread?: readonly UnreadValue[];
}

export function isUnreadIn({ unread = [] }: Pick<ChartSettings, 'unread'>, path: Path): boolean {
  return unread.some((one) => startsWith(path, one.path));
}

/** A null only deletes a default, and an empty map or list adds nothing to one. */
export function setsNothing(value: Json | undefined = null): boolean {
  return value === null || (typeof value === 'object' && Object.keys(value).length === 0);
}
