import type { FieldSite } from './finding.ts';
import { isJsonArray, isJsonObject, isSameJson, type Json, type JsonObject } from './json.ts';
import { memberAt, type Path } from './path.ts';
import type { Resource } from './resource.ts';

interface RenderingOrigin {
  readonly target: string;
  /** The user's file that it came from: a template, a base, or the kustomization that has the generator. */
  readonly source: string;
  /** The piece of a chart's output that Kustomize made this one from. */
  readonly input?: string;
}

/** A field of a Flux or Argo CD object that gives the values, or a kustomization's fields, under a path. */
export interface InlineValues {
  readonly under: Path;
  readonly at: FieldSite;
}

/** A kustomization that is built over a chart's output. */
export interface PostRenderer {
  readonly fields: JsonObject;
  /** Where they are written. */
  readonly inline: readonly InlineValues[];
}

export interface HelmRendering extends RenderingOrigin {
  readonly type: 'helm';
  /** The chart's directory. */
  readonly chart: string;
  /** The directories of all its subcharts, wherever they came from. Parents come first. */
  readonly subcharts: readonly string[];
  /** Those of them that lead down to the template. */
  readonly within: readonly string[];
  /** The values files beside the chart's own. A later one wins. */
  readonly values: readonly string[];
  /** Values that win over the files. */
  readonly set?: JsonObject;
  readonly release?: string;
  /** What Helm calls the file, which has the aliases of the subcharts on the way: `web/charts/db/templates/a.yaml`. */
  readonly printedAs: string;
  /** The fields that `set` came from. A later one wins. */
  readonly inline?: readonly InlineValues[];
  /** What made this piece from `input`. */
  readonly postRenderers?: readonly PostRenderer[];
}

export interface KustomizeRendering extends RenderingOrigin {
  readonly type: 'kustomize';
  /** The file of the kustomization that was built. */
  readonly kustomization: string;
  readonly effective?: EffectiveKustomization;
  /** The pieces that the build's charts printed, by the kustomization that lists the charts. */
  readonly charts?: ReadonlyMap<string, readonly string[]>;
  /** The file or directory that each remote address in the build stands for. */
  readonly downloads?: ReadonlyMap<string, string>;
  /** The fields of the deploying object that changed the kustomization. The paths are those of `effective`. */
  readonly inline?: readonly InlineValues[];
}

/** A kustomization as it was built, where Flux, Argo CD or the config file changed it or had it generated. */
export interface EffectiveKustomization {
  readonly directory: string;
  readonly value: JsonObject;
  readonly isGenerated: boolean;
}

/** Where a piece of a program's output came from. */
export type Rendering = HelmRendering | KustomizeRendering;

/** Each piece is read like a file. Its text is among the sources, under a made-up name that is its key here. */
export type Renderings = ReadonlyMap<string, Rendering>;

/** The spelling that Kustomize takes for a key. It reads them in any case and in sorted order, so the last one wins. */
export function keyInAnyCase(map: JsonObject, key: string): string {
  const alike = Object.keys(map).filter((written) => written.toLowerCase() === key.toLowerCase());
  return alike.sort().at(-1) ?? key;
}

/** The path in a kustomization's own file of a value in the one that was built, whose lists may be in another order. */
export function pathInOwnFile(own: Json | undefined, effective: Json | undefined, path: Path): Path | undefined {
  if (own === effective) return path;
  const [step, ...rest] = path;
  if (step === undefined) return isSameJson(own, effective) ? [] : undefined;
  const member = memberAt(effective, step);
  let ownStep = step;
  if (isJsonObject(own) && typeof step === 'string' && !Object.hasOwn(own, step)) ownStep = keyInAnyCase(own, step);
  if (isJsonArray(own) && !isSameJson(memberAt(own, step), member)) {
    const moved = own.findIndex((item) => isSameJson(item, member));
    if (moved >= 0) ownStep = moved;
  }
  const inner = pathInOwnFile(memberAt(own, ownStep), member, rest);
  return inner && [ownStep, ...inner];
}

/** The file that a user would open to find an object. */
export function sourceOf({ origin }: Resource, renderings: Renderings): string {
  return renderings.get(origin.file)?.source ?? origin.file;
}

/** The name of the `Chart.yaml` in a directory, which may be `.`. */
export function chartFileIn(directory: string): string {
  return `${directory}/Chart.yaml`.replace(/^\.\//, '');
}
