import { type Finding, fileOf, isFieldSite, type Site } from '../model/finding.ts';
import type { ExcerptLine, Fix, Location, Placement } from '../model/outcome.ts';
import type { Project } from '../model/project.ts';
import { isRemoteFile } from '../model/remote.ts';
import type { Renderings } from '../model/rendering.ts';
import type { Target } from '../model/target.ts';
import { Fixes } from './fixes.ts';
import type { TracedProject } from './helm/tracer.ts';
import { HelmTracer } from './helm/tracer.ts';
import { PatchMask } from './kustomize/patch-mask.ts';
import { KustomizeTracer } from './kustomize/tracer.ts';
import { SourceFiles } from './source-files.ts';

/** A key, and then an opening quote or the header of a block scalar. */
const BEFORE_VALUE = /(?:[\w.-]+: +)?(?:["']|[|>][-+\d]*(?: +#.*| *)$)?/my;

/** Turns the places that findings name into lines of the user's files, through rendering too. */
export class Locator {
  readonly helm: HelmTracer;
  private readonly files: SourceFiles;
  private readonly renderings: Renderings;
  private readonly targets: readonly Target[];
  private readonly kustomize: KustomizeTracer;
  private readonly patchMask: PatchMask;
  private readonly fixes: Fixes;

  constructor({ sources, renderings, targets }: Pick<Project, 'sources'> & TracedProject) {
    const downloads = new Set([...renderings.values()].map((one) => (one.type === 'kustomize' && one.downloads) || []));
    this.files = new SourceFiles(sources, new Map([...downloads].flatMap((each) => [...each])));
    this.renderings = renderings;
    this.targets = targets ?? [];
    this.helm = new HelmTracer(this.files, { renderings, targets }, (site) => this.place(site).location);
    this.kustomize = new KustomizeTracer(this.files, renderings);
    this.patchMask = new PatchMask(this.files);
    this.fixes = new Fixes(this.files, renderings, this.helm);
  }

  place(site: Site, finding?: Finding): Placement {
    if (finding?.helmValue?.isPlaced) return this.helm.placeGiven(site, finding.helmValue);
    const toMove = finding?.misplaced && isFieldSite(site) ? { ...site, path: finding.misplaced, isKey: true } : site;
    return this.outsideDownloads(toMove, finding, []);
  }

  /** A related place may be a line of a download. */
  locateRelated(site: Site): Location {
    return isRemoteFile(fileOf(site)) && !isFieldSite(site) ? this.files.locate(site) : this.place(site).location;
  }

  /** Nobody can edit a download, so a place in one leads on to what asks for it. Two sources may ask for each other. */
  private outsideDownloads(site: Site, finding: Finding | undefined, passed: readonly Site[]): Placement {
    const traced = this.narrowed(this.trace(site, finding), finding);
    const { file } = traced.location;
    if (!isRemoteFile(file)) return traced;
    const target = this.renderings.get(fileOf(site))?.target ?? finding?.target;
    const asker = [...this.targets.filter(({ name }) => name === target), ...this.targets]
      .flatMap(({ remotes = [] }) => remotes)
      .find(({ path, askedBy }) => `${file}/`.startsWith(`${path}/`) && !passed.includes(askedBy))?.askedBy;
    if (!asker) return traced;
    const { location, related, excerpt } = this.outsideDownloads(asker, undefined, [...passed, asker]);
    const all = [{ location: traced.location, message: 'it comes from here' }, ...traced.related, ...related];
    return { ...traced, location, excerpt, related: all, isUpstream: true };
  }

  /** Moves from a field to the place in its document, from there on, that has the text at fault. */
  private narrowed(placement: Placement, finding: Finding | undefined): Placement {
    const { substring, repeats = 0 } = finding ?? {};
    if (!substring) return placement;
    const { file, precision } = placement.location;
    const from = this.files.spanOf(placement.location).start;
    const text = this.files.textOf(file);
    BEFORE_VALUE.lastIndex = from;
    let start = text.indexOf(substring, from + (BEFORE_VALUE.exec(text)?.[0].length ?? 0));
    for (let left = repeats; left > 0 && start >= 0; left--) start = text.indexOf(substring, start + 1);
    const end = (precision !== 'file' && this.files.documentAt(file, from)?.end) || Number.POSITIVE_INFINITY;
    if (start < 0 || start >= end) return placement;
    return { ...placement, location: this.files.locate({ file, span: { start, end: start + substring.length } }) };
  }

  private trace(site: Site, finding?: Finding): Placement {
    const printed = this.files.locate(site);
    const rendering = this.renderings.get(printed.file);
    if (!rendering) return { location: printed, related: [] };
    const wholeFile = { location: this.files.locate({ file: rendering.source }), related: [] };
    if (rendering.type === 'helm' && printed.precision === 'file') return wholeFile;
    const rendered = { location: { ...printed, file: rendering.source }, excerpt: this.files.excerpt(printed) };
    const traced =
      rendering.type === 'helm' && rendering.input === undefined
        ? this.helm.trace(site, printed, rendering, finding)
        : isFieldSite(site) && this.kustomize.trace(site, rendering);
    if (!traced) return { ...wholeFile, rendered };
    if ('site' in traced) {
      const inChart = this.trace(traced.site, finding);
      return inChart.rendered || !traced.isAsPrinted ? { ...inChart, rendered } : inChart;
    }
    const { isAsPrinted, ...placement } = traced;
    return isAsPrinted ? placement : { ...placement, rendered };
  }

  excerpt(location: Location): ExcerptLine[] {
    return this.patchMask.apply(location.file, this.helm.excerptOfValues(location) ?? this.files.excerpt(location));
  }

  fix(finding: Finding, { location, excerpt, isUpstream }: Placement): Fix | undefined {
    if (isUpstream) return undefined;
    return this.fixes.fixFor(finding, location, excerpt ?? this.excerpt(location));
  }

  /** A finding's message as it would read in any overlay of the same base. */
  baseMessage(site: Site, message: string): string {
    if (!isFieldSite(site)) return message;
    const rendering = this.renderings.get(site.resource.origin.file);
    return rendering?.type === 'kustomize' ? this.kustomize.withBaseNames(message, site.resource, rendering) : message;
  }
}
