import { type Finding, isFieldSite, type Site } from '../model/finding.ts';
import type { ExcerptLine, Fix, Location, Placement } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import type { Renderings } from '../model/rendering.ts';
import { Fixes } from './fixes.ts';
import type { TracedProject } from './helm/tracer.ts';
import { HelmTracer } from './helm/tracer.ts';
import { PatchMask } from './kustomize/patch-mask.ts';
import { KustomizeTracer } from './kustomize/tracer.ts';
import { SourceFiles } from './source-files.ts';

/** Turns the places that findings name into lines of the user's files, through rendering too. */
export class Locator {
  readonly helm: HelmTracer;
  private readonly files: SourceFiles;
  private readonly renderings: Renderings;
  private readonly kustomize: KustomizeTracer;
  private readonly patchMask: PatchMask;
  private readonly fixes: Fixes;

  constructor({ sources, renderings, targets }: Pick<Project, 'sources'> & TracedProject) {
    this.files = new SourceFiles(sources);
    this.renderings = renderings;
    this.helm = new HelmTracer(this.files, { renderings, targets }, (site) => this.place(site).location);
    this.kustomize = new KustomizeTracer(this.files, renderings);
    this.patchMask = new PatchMask(this.files);
    this.fixes = new Fixes(this.files, renderings, this.helm);
  }

  place(site: Site, finding?: Finding): Placement {
    const printed = this.files.locate(site);
    const rendering = this.renderings.get(printed.file);
    if (!rendering) return { location: printed, related: [] };
    const wholeFile = { location: this.files.locate({ file: rendering.source }), related: [] };
    if (rendering.type === 'helm' && printed.precision === 'file') return wholeFile;
    const rendered = { location: { ...printed, file: rendering.source }, excerpt: this.files.excerpt(printed) };
    const traced =
      rendering.type === 'helm'
        ? this.helm.trace(site, printed, rendering, finding?.mismatch?.isAboutQuotes ?? false)
        : isFieldSite(site) && this.kustomize.trace(site, rendering);
    if (!traced) return { ...wholeFile, rendered };
    const { isAsPrinted, ...placement } = traced;
    return isAsPrinted ? placement : { ...placement, rendered };
  }

  excerpt(location: Location): ExcerptLine[] {
    return this.patchMask.apply(location.file, this.helm.excerptOfValues(location) ?? this.files.excerpt(location));
  }

  fix(finding: Finding, { location, excerpt }: Placement): Fix | undefined {
    return this.fixes.fixFor(finding, location, excerpt ?? this.excerpt(location));
  }

  /** A finding's message as it would read in any overlay of the same base. */
  baseMessage(site: Site, message: string): string {
    if (!isFieldSite(site)) return message;
    const rendering = this.renderings.get(site.resource.origin.file);
    return rendering?.type === 'kustomize' ? this.kustomize.withBaseNames(message, site.resource, rendering) : message;
  }
}
