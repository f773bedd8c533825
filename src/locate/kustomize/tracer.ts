import { isKustomizationName, withoutHash } from '../../kube/kustomization.ts';
import { remembered } from '../../model/collections.ts';
import type { FieldSite } from '../../model/finding.ts';
import { objectOrEmpty, stringifyJson } from '../../model/json.ts';
import { type Path, startsWith, valueAt } from '../../model/path.ts';
import {
  type EffectiveKustomization,
  type HelmRendering,
  type InlineValues,
  type KustomizeRendering,
  pathInOwnFile,
  type Rendering,
  type Renderings,
} from '../../model/rendering.ts';
import type { Resource, Span } from '../../model/resource.ts';
import { commentsIn } from '../../yaml/comments.ts';
import type { Position } from '../../yaml/positions.ts';
import { SourceFiles, type TracedPlacement } from '../source-files.ts';
import { WrittenValue, type YamlText } from '../written.ts';
import { KustomizeBuild, type ObjectHistory, withoutAffixes } from './build.ts';
import { followField } from './follow.ts';
import { contentOf } from './patches.ts';
import { routesOf, routeThrough } from './routes.ts';
import { idOf, traced } from './traced.ts';
import { patchEntriesOf } from './transformers.ts';

const NAME_WITH_NAMESPACE = /([\w.-]+)(?:\/([\w.-]+))?/g;

type SourceAt = (path: Path) => WrittenValue | undefined;

/** A field as a chart printed it, before Kustomize read it. The way to its line goes on through the chart. */
export interface ChartField {
  readonly site: FieldSite;
  readonly isAsPrinted: boolean;
}

const NOWHERE: Span = { start: 0, end: 0 };

/**
 * Finds the line that last set a field of what kustomize printed. Kustomize tells only the file that an object began
 * in, so we replay the build for that object, and keep with each value the place that set it.
 */
export class KustomizeTracer {
  private readonly files: SourceFiles;
  private readonly renderings: Renderings;
  private readonly builds = new Map<string | object, KustomizeBuild>();
  private readonly histories = new Map<Resource, ObjectHistory | undefined>();

  constructor(files: SourceFiles, renderings: Renderings) {
    this.files = files;
    this.renderings = renderings;
  }

  trace(site: FieldSite, rendering: Rendering): TracedPlacement | ChartField | undefined {
    const { resource, path, isKey } = site;
    const history = this.historyOf(resource, rendering);
    const found = history && followField(history.object.root, resource, path, isKey);
    if (!found?.at?.file) return undefined;
    const object = history?.object.root.at;
    if (this.renderings.has(found.at.file) && found.at instanceof WrittenValue && object instanceof WrittenValue) {
      const inner = {
        resource: this.printedByChart(object),
        path: [...found.at.path.slice(object.path.length), ...found.rest],
        isKey,
      };
      return { site: inner, isAsPrinted: found.isAsPrinted && !history?.isGuess };
    }
    const span = found.at.span(isKey || found.precision !== 'exact');
    const location = this.files.locate({ file: found.at.file, span });
    return {
      location: { ...location, precision: history?.isGuess ? 'ancestor' : found.precision },
      related: [],
      isAsPrinted: found.isAsPrinted && !history?.isGuess,
    };
  }

  /** A message about an object, with the names in it as they were before any overlay. */
  withBaseNames(message: string, resource: Resource, rendering: KustomizeRendering): string {
    const history = this.historyOf(resource, rendering);
    if (!history) return message;
    const { name, namespace } = resource.id;
    const bare = (word: string): string =>
      word === name ? (history.object.ids[0]?.name ?? word) : withoutAffixes(withoutHash(word), history.route);
    return message.replace(NAME_WITH_NAMESPACE, (whole, first: string, second: string | undefined) => {
      if (second === undefined) return bare(first);
      return first === namespace ? bare(second) : whole;
    });
  }

  private printedByChart(object: WrittenValue): Resource {
    const { file, path: within } = object;
    const document = this.files.documentAt(file, object.valueSpan().start) ?? NOWHERE;
    return { id: idOf(traced(object)), written: objectOrEmpty(object.value), origin: { file, document, within } };
  }

  private historyOf(resource: Resource, rendering: Rendering): ObjectHistory | undefined {
    if (!this.histories.has(resource)) {
      // A Flux Kustomization may patch itself, and its history then asks for itself.
      this.histories.set(resource, undefined);
      const build = rendering.type === 'helm' ? this.postRenderingOf(rendering) : this.buildOf(rendering);
      this.histories.set(resource, build.historyOf(resource, rendering.input ?? rendering.source));
    }
    return this.histories.get(resource);
  }

  private buildOf({ kustomization, effective, inline = [], charts }: KustomizeRendering): KustomizeBuild {
    return remembered(this.builds, charts ?? effective ?? kustomization, () => {
      const [own] = effective?.isGenerated ? [] : this.files.documentsOf(kustomization);
      const top = effective && effectiveKustomization(effective, own, inline, (site) => this.writtenAt(site));
      return new KustomizeBuild(routesOf(kustomization, { files: this.files, charts }, top));
    });
  }

  private postRenderingOf({ input = '', postRenderers = [] }: HelmRendering): KustomizeBuild {
    const kustomizations = postRenderers.map(({ fields, inline }) =>
      effectiveKustomization({ directory: '', value: fields, isGenerated: true }, undefined, inline, (site) =>
        this.writtenAt(site),
      ),
    );
    return new KustomizeBuild([routeThrough(input, kustomizations, this.files)]);
  }

  /** Finds a field of the Flux or Argo CD object that deploys a kustomization. That object may be built by one too. */
  private writtenAt({ resource, path }: FieldSite): WrittenValue | undefined {
    const { file } = resource.origin;
    const rendering = this.renderings.get(file);
    if (rendering) {
      const history = rendering.type === 'kustomize' ? this.historyOf(resource, rendering) : undefined;
      const place = history && followField(history.object.root, resource, path, false)?.at;
      return place instanceof WrittenValue && !this.renderings.has(place.file) ? place : undefined;
    }
    if (!this.files.sources.has(file)) return undefined;
    const positionOf = (inner: Path): Position => this.files.positionOf({ resource, path: inner });
    const document = { file, text: this.files.textOf(file), toFile: (span: Span): Span => span, positionOf };
    return new WrittenValue(document, path, valueAt(resource.written, path));
  }
}

/** The comments of a kustomization's inline patches, which to YAML are only part of a string. */
export function commentsInPatches(file: string, text: string): Span[] {
  if (!isKustomizationName(file)) return [];
  const files = new SourceFiles(new Map([[file, text]]));
  const entries = files.documentsOf(file).flatMap((kustomization) => patchEntriesOf(kustomization, files));
  return entries.flatMap((entry) => {
    const patch = contentOf(entry).inlineText();
    return [...commentsIn(patch.text)].map(patch.toFile);
  });
}

/** The kustomization as it was built, with each value placed in its own file or in the object that deploys it. */
function effectiveKustomization(
  whole: EffectiveKustomization,
  own: WrittenValue | undefined,
  inline: readonly InlineValues[],
  writtenAt: (site: FieldSite) => WrittenValue | undefined,
): WrittenValue {
  const sourceAt: SourceAt = (path) => {
    const site = inline.flatMap((one) => siteIn(one, path)).at(-1);
    if (site) return writtenAt(site);
    const ownPath = pathInOwnFile(own?.value, whole.value, path);
    if (ownPath) return own?.at(...ownPath);
    // This map holds keys from both the file and the deploying object.
    const within = inline.find(({ under }) => startsWith(under, path));
    return within && writtenAt({ resource: within.at.resource, path: within.at.path.slice(0, -1) });
  };
  return new EffectiveValue(whole, sourceAt, []);
}

function siteIn({ under, at: { resource, path: given } }: InlineValues, path: Path): FieldSite[] {
  if (!startsWith(path, under)) return [];
  // One string, such as an image of Argo CD's, may stand for a whole entry.
  const isWhole = typeof valueAt(resource.written, given) !== 'object';
  return [{ resource, path: isWhole ? given : [...given, ...path.slice(under.length)] }];
}

/** A value of a kustomization that Flux, Argo CD or the config file changed. `file` is empty if no line gives it. */
class EffectiveValue extends WrittenValue {
  private readonly whole: EffectiveKustomization;
  private readonly sourceAt: SourceAt;

  constructor(whole: EffectiveKustomization, sourceAt: SourceAt, path: Path) {
    const document = { file: '', text: '', toFile: () => NOWHERE, positionOf: () => ({ value: NOWHERE, depth: 0 }) };
    super(document, path, valueAt(whole.value, path));
    this.whole = whole;
    this.sourceAt = sourceAt;
  }

  override get file(): string {
    return this.sourceAt(this.path)?.file ?? '';
  }

  override get directory(): string {
    return this.whole.directory;
  }

  override at(...steps: Path): WrittenValue {
    return new EffectiveValue(this.whole, this.sourceAt, [...this.path, ...steps]);
  }

  override span(isKey?: boolean): Span {
    return this.sourceAt(this.path)?.span(isKey) ?? NOWHERE;
  }

  /** Flux's older lists hold a patch as an object, which Kustomize gets as text. */
  override inlineDocuments(): WrittenValue[] {
    const source = this.sourceAt(this.path);
    const isObject = typeof source?.value === 'object' && stringifyJson(source.value) === this.text;
    return source && isObject ? [source] : super.inlineDocuments();
  }

  override inlineText(): YamlText {
    const source = this.sourceAt(this.path);
    if (source?.text === this.text) return source.inlineText();
    return { file: this.file, text: this.text, toFile: () => this.span() };
  }
}
