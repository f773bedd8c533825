import type { ClusterObjects } from '../kube/cluster-objects.ts';
import type { Locator } from '../locate/locator.ts';
import type { Move, Pair } from '../model/change.ts';
import type { Finding, Severity } from '../model/finding.ts';
import type { Neighbours } from '../model/neighbours.ts';
import type { Fix, Placement } from '../model/outcome.ts';
import type { Path } from '../model/path.ts';
import type { Project } from '../model/project.ts';
import type { Resource } from '../model/resource.ts';
import type { Target } from '../model/target.ts';
import type { Ignores } from './ignores.ts';
import type { Levels } from './levels.ts';

export interface ObjectScope {
  readonly resource: Resource;
  readonly minor: number;
  /** The findings that decoding made. Rules made the others. */
  readonly ofDecoding: ReadonlySet<Finding>;
  /** What the rules find in a copy with other values, before any filter. */
  runRules(copy: Resource): readonly Finding[];
  /** What is reported of a copy with another `apiVersion`. */
  recheck(copy: Resource): readonly Finding[];
}

export interface ClustersScope {
  readonly clusters: readonly ClusterObjects[];
  readonly minor: number;
}

export interface UpdateScope {
  readonly pair: Pair | Move;
  readonly target: Target;
  /** The fields that may be the same on a cluster, whatever the two files say. */
  readonly uncertain: readonly Path[];
  /** What is reported of creating an object. */
  recheck(resource: Resource): readonly Finding[];
}

export interface TargetScope {
  readonly neighbours: Neighbours;
  /** What is reported of updating one of its objects to another. */
  checkUpdate(pair: Pair): readonly Finding[];
}

export interface LineScope {
  readonly project: Project;
  readonly locator: Locator;
  readonly ignores: Ignores;
  /** The change's own and, where they may not be loosened, the base's. The strictest counts. */
  readonly levels: readonly Levels[];
  /** The findings that the base has too. */
  readonly older: ReadonlySet<Finding>;
}

/** A finding on its line, as the filters of lines pass it on. */
export interface PlacedFinding {
  readonly finding: Finding;
  readonly placement: Placement;
  /** The lines of the finding's own related sites. An ignore comment there does not silence it. */
  readonly related: Placement['related'];
  readonly targets: readonly string[];
  readonly severity: Severity;
  readonly isIgnored?: boolean;
  readonly isOlder?: boolean;
  readonly isUndeployedError?: boolean;
  readonly fix?: Fix;
}
