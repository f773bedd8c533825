import type { CatalogueResults, ExternalSchema } from './external-schemas.ts';
import type { Finding } from './finding.ts';
import type { Renderings } from './rendering.ts';
import type { Resource, Sources } from './resource.ts';
import type { Target } from './target.ts';

/** A file that was found and is no manifest. */
export interface Skipped {
  readonly file: string;
  readonly reason: string;
}

/** The reasons that later steps tell apart. */
export const SKIP_REASONS = {
  empty: 'holds no document',
  libraryChart: 'part of a library chart',
  localConfig: 'marked config.kubernetes.io/local-config',
  encrypted: 'encrypted as a whole, its kind included',
} as const;

/** Something that would reach a cluster and that the gate did not judge. */
export interface Unchecked {
  /** A kind, a chart or a kustomization. */
  readonly subject: string;
  readonly reason: string;
  /** How many objects that is; 0 where they could not be counted. */
  readonly objects: number;
}

/** What could not be turned into objects, with all that tells whether a change touches it. */
export interface Gap extends Unchecked {
  /**
   * `unreadable`: files of this repository that cannot be read or rendered. `remote`: they are somewhere else.
   * `unlisted`: the config file's targets leave them out. `unused`: nothing includes them.
   * `filtered`: only a git filter or SOPS gives their text.
   */
  readonly type: 'unreadable' | 'remote' | 'unlisted' | 'unused' | 'filtered';
  /** The project's findings that say why. */
  readonly causes: readonly Finding[];
  /** The files and directories that it is made from. */
  readonly paths: readonly string[];
  /** The target that it leaves without objects. */
  readonly target?: string;
  /** The Flux or Argo CD object that could not be followed, and then the objects that this refers to. */
  readonly resources?: readonly Resource[];
}

/** CustomResourceDefinitions that only lend their schemas. */
export interface Definitions {
  /** From the `crds` option: they yield only to a target's own, and the first for a kind counts. */
  readonly named: readonly Resource[];
  /** From the repository outside the targets: they rank with those of other targets. */
  readonly found: readonly Resource[];
}

/** The objects that `policies` names: policies, bindings, params and Namespaces. */
export interface PolicyFiles {
  readonly resources: readonly Resource[];
  /** The base's, where the change may not loosen them. Only those that are also in `resources` have lines. */
  readonly trusted?: readonly Resource[];
  /** `resources` do not count until they are merged. */
  readonly isDeferred?: boolean;
}

/** The targets that the files prove to share an API server. */
export interface Cluster {
  readonly name: string;
  /** In an order to apply them in. Only `after` tells what the files prove of it. */
  readonly targets: readonly string[];
  /**
   * By a target's name: what it is proved to wait for directly on an empty cluster. Steps between targets, such as a
   * Flux Kustomization becoming ready, have made-up names here, so that many can wait for many with few entries.
   */
  readonly after?: ReadonlyMap<string, readonly string[]>;
}

/** One of `total` runs that share the targets. `index` counts from 1. */
export interface Shard {
  readonly index: number;
  readonly total: number;
}

/** The part of a repository's targets that a run judges. */
export interface Part {
  /** The names of the targets that are not judged. */
  readonly leftOut: ReadonlySet<string>;
  /** A shard judges whole clusters, and reports on its own targets only. */
  readonly shard?: Shard & { readonly own: ReadonlySet<string>; readonly all: ReadonlySet<string> };
}

/** Whether a run reports what holds for these targets. The first shard takes what belongs to none that exists. */
export function isReported({ shard }: Part, targets: readonly string[]): boolean {
  if (!shard) return true;
  return targets.some((one) => shard.all.has(one)) ? targets.some((one) => shard.own.has(one)) : shard.index === 1;
}

export type ClusterOrder = Pick<Cluster, 'name' | 'targets'>;

/** The clusters in which a run reports on a target. A shard has not rendered all of any other. */
export function reportedClusters({ clusters, part }: Pick<Project, 'clusters' | 'part'>): ClusterOrder[] {
  return clusters.filter(({ targets }) => isReported(part, targets)).map(({ name, targets }) => ({ name, targets }));
}

/** All that was read from the world, as plain values. */
export interface Project {
  /** Every manifest file is in a target's `files`, even one that gave no object. */
  readonly targets: readonly Target[];
  readonly sources: Sources;
  readonly renderings: Renderings;
  readonly definitions: Definitions;
  readonly policies?: PolicyFiles;
  /** By `kindKey`, for kinds that have no CRD. */
  readonly schemas: ReadonlyMap<string, ExternalSchema>;
  readonly catalogues?: CatalogueResults;
  readonly skipped: readonly Skipped[];
  readonly unchecked: readonly Unchecked[];
  readonly gaps: readonly Gap[];
  /** What went wrong while reading. */
  readonly findings: readonly Finding[];
  readonly clusters: readonly Cluster[];
  readonly part: Part;
  /** The files of the targets that the part leaves out. */
  readonly leftOutFiles: ReadonlySet<string>;
  /** The Flux objects to which a parent that was not rendered may add fields. */
  readonly patchable?: ReadonlySet<Resource>;
  /** By `apiVersion`: a file whose `runtime-config` turns that API on. */
  readonly enabledApis?: ReadonlyMap<string, string>;
}
