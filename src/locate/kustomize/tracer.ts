import type { FieldSite } from '../../model/finding.ts';
import type { Location } from '../../model/outcome.ts';
import type { KustomizeRendering } from '../../model/rendering.ts';
import type { Resource, Sources } from '../../model/resource.ts';
import type { SourceFiles } from '../source-files.ts';
import { Build, type History, unaffixed, withoutHash } from './build.ts';
import { Files } from './files.ts';
import { follow } from './follow.ts';
import { SecretMask } from './secrets.ts';

const NAME_WITH_NAMESPACE = /([\w.-]+)(?:\/([\w.-]+))?/g;

/**
 * Finds the line that last set a field of what kustomize printed. Kustomize tells only the file that an object began
 * in, so we replay the build for that object, and keep with each value the place that set it.
 */
export class KustomizeTracer {
  readonly mask: SecretMask;
  private readonly files: Files;
  private readonly sourceFiles: SourceFiles;
  private readonly builds = new Map<string, Build>();
  private readonly histories = new Map<Resource, History | undefined>();

  constructor(sources: Sources, sourceFiles: SourceFiles) {
    this.files = new Files(sources);
    this.sourceFiles = sourceFiles;
    this.mask = new SecretMask(sources, this.files);
  }

  trace(site: FieldSite, rendering: KustomizeRendering): { location: Location; speaksForItself: boolean } | undefined {
    const { resource, path, isKey } = site;
    const history = this.historyOf(resource, rendering);
    const found = history && follow(history.draft.root, resource, path, isKey);
    if (!found?.at) return undefined;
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

  private historyOf(resource: Resource, { kustomization, source }: KustomizeRendering): History | undefined {
    if (!this.histories.has(resource)) {
      const build = this.builds.get(kustomization) ?? new Build(kustomization, this.files);
      this.builds.set(kustomization, build);
      this.histories.set(resource, build.historyOf(resource, source));
    }
    return this.histories.get(resource);
  }
}
