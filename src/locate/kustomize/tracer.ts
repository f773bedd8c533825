import { withoutHash } from '../../kube/kustomization.ts';
import type { FieldSite } from '../../model/finding.ts';
import { remembered } from '../../model/maps.ts';
import type { Location } from '../../model/outcome.ts';
import { type Path, valueAt } from '../../model/path.ts';
import type { KustomizeRendering, LaidKustomization, Renderings } from '../../model/rendering.ts';
import type { Resource, Sources, Span } from '../../model/resource.ts';
import type { Position } from '../../yaml/positions.ts';
import type { SourceFiles } from '../source-files.ts';
import { Build, type History, unaffixed } from './build.ts';
import { Files } from './files.ts';
import { follow } from './follow.ts';
import { laidKustomization } from './laid.ts';
import { SecretMask } from './secrets.ts';
import { Written } from './written.ts';

const NAME_WITH_NAMESPACE = /([\w.-]+)(?:\/([\w.-]+))?/g;

/**
 * Finds the line that last set a field of what kustomize printed. Kustomize tells only the file that an object began
 * in, so we replay the build for that object, and keep with each value the place that set it.
 */
export class KustomizeTracer {
  readonly mask: SecretMask;
  private readonly files: Files;
  private readonly renderings: Renderings;
  private readonly sourceFiles: SourceFiles;
  private readonly builds = new Map<string | LaidKustomization, Build>();
  private readonly histories = new Map<Resource, History | undefined>();

  constructor(sources: Sources, renderings: Renderings, sourceFiles: SourceFiles) {
    this.renderings = renderings;
    this.files = new Files(sources);
    this.sourceFiles = sourceFiles;
    this.mask = new SecretMask(sources, this.files);
  }

  trace(site: FieldSite, rendering: KustomizeRendering): { location: Location; speaksForItself: boolean } | undefined {
    const { resource, path, isKey } = site;
    const history = this.historyOf(resource, rendering);
    const found = history && follow(history.draft.root, resource, path, isKey);
    if (!found?.at?.file) return undefined;
    const span = found.at.span(isKey || found.precision !== 'exact');
    const location = this.sourceFiles.locate({ file: found.at.file, span });
    return {
      location: { ...location, precision: history?.isGuess ? 'ancestor' : found.precision },
      speaksForItself: found.speaksForItself && !history?.isGuess,
    };
  }

  /** A message about an object, with the names in it as they were before any overlay. */
  withBaseNames(message: string, resource: Resource, rendering: KustomizeRendering): string {
    const history = this.historyOf(resource, rendering);
    if (!history) return message;
    const { name, namespace } = resource.id;
    const bare = (word: string): string =>
      word === name ? (history.draft.ids[0]?.name ?? word) : unaffixed(withoutHash(word), history.route);
    return message.replace(NAME_WITH_NAMESPACE, (whole, first: string, second: string | undefined) => {
      if (second === undefined) return bare(first);
      return first === namespace ? bare(second) : whole;
    });
  }

  private historyOf(resource: Resource, rendering: KustomizeRendering): History | undefined {
    if (!this.histories.has(resource)) {
      // A Flux Kustomization may patch itself, and its history then asks for itself.
      this.histories.set(resource, undefined);
      this.histories.set(resource, this.buildOf(rendering).historyOf(resource, rendering.source));
    }
    return this.histories.get(resource);
  }

  private buildOf({ kustomization, laid, inline = [] }: KustomizeRendering): Build {
    return remembered(this.builds, laid ?? kustomization, () => {
      const [own] = laid?.isGenerated ? [] : this.files.documentsOf(kustomization);
      const top = laid && laidKustomization(laid, own, inline, (site) => this.writtenAt(site));
      return new Build(kustomization, this.files, top);
    });
  }

  /** A field of the object that deploys a kustomization, which may itself come from one. */
  private writtenAt({ resource, path }: FieldSite): Written | undefined {
    const { file } = resource.origin;
    const rendering = this.renderings.get(file);
    if (rendering) {
      const history = rendering.type === 'kustomize' ? this.historyOf(resource, rendering) : undefined;
      const place = history && follow(history.draft.root, resource, path, false)?.at;
      return place instanceof Written ? place : undefined;
    }
    const positionOf = (inner: Path): Position => this.sourceFiles.positionOf({ resource, path: inner });
    const document = { file, text: this.files.textOf(file), toFile: (span: Span): Span => span, positionOf };
    return new Written(document, path, valueAt(resource.written, path));
  }
}
