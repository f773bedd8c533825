import type { FieldSite } from './finding.ts';
import type { JsonObject } from './json.ts';
import type { Path } from './path.ts';
import type { Resource } from './resource.ts';

interface Piece {
  readonly target: string;
  /** The user's file that it came from: a template, a base, or the kustomization that has the generator. */
  readonly source: string;
}

/** A field of a Flux or Argo CD object that gives the values, or a kustomization's fields, under a path. */
export interface InlineValues {
  readonly under: Path;
  readonly at: FieldSite;
}

export interface HelmRendering extends Piece {
  readonly type: 'helm';
  /** The chart's directory. */
  readonly chart: string;
  /** The values files beside the chart's own. A later one wins. */
  readonly values: readonly string[];
  /** Values that win over the files. */
  readonly set?: JsonObject;
  readonly release?: string;
  /** What Helm calls the file, which has the aliases of the subcharts on the way: `web/charts/db/templates/a.yaml`. */
  readonly printedAs: string;
  /** Where those are written. A later one wins. */
  readonly inline?: readonly InlineValues[];
}

export interface KustomizeRendering extends Piece {
  readonly type: 'kustomize';
  /** The file of the kustomization that was built. */
  readonly kustomization: string;
  readonly laid?: LaidKustomization;
  /** Where the fields that were laid over it are written. The indexes of a list count only the added items. */
  readonly inline?: readonly InlineValues[];
}

/** A kustomization as it was built, where Flux, Argo CD or the config file changed it or had it generated. */
export interface LaidKustomization {
  readonly directory: string;
  readonly value: JsonObject;
  readonly isGenerated: boolean;
}

/** Where a piece of a program's output came from. */
export type Rendering = HelmRendering | KustomizeRendering;

/** Each piece is read like a file. Its text is among the sources, under a made-up name that is its key here. */
export type Renderings = ReadonlyMap<string, Rendering>;

/** The file that a user would open to find an object. */
export function sourceOf({ origin }: Resource, renderings: Renderings): string {
  return renderings.get(origin.file)?.source ?? origin.file;
}
