import { isDefinition } from '../../kube/definitions.ts';
import type { TemplateSpan } from '../../kube/go-template/parse.ts';
import { starCredentials } from '../../model/address-secrets.ts';
import { remembered } from '../../model/collections.ts';
import { type FieldSite, type Finding, isFieldSite, type Site } from '../../model/finding.ts';
import { isJsonObject } from '../../model/json.ts';
import type { ExcerptLine, Location, Placement } from '../../model/outcome.ts';
import { formatPath, type Path, prefixesOf, startsWith, valueAt } from '../../model/path.ts';
import type { Project } from '../../model/project.ts';
import { isRemoteFile } from '../../model/remote.ts';
import type { HelmRendering, InlineValues } from '../../model/rendering.ts';
import type { Resource, Span } from '../../model/resource.ts';
import type { Target } from '../../model/target.ts';
import { positionsIn } from '../../yaml/positions.ts';
import { LineIndex } from '../lines.ts';
import { star } from '../mask.ts';
import { prefixOf, type SourceFiles, type TracedPlacement } from '../source-files.ts';
import {
  type Blame,
  blameIndentation,
  blameTemplate,
  DocumentTrace,
  type MarkedSpan,
  type ValueSite,
} from './blame.ts';
import { ChartTemplates } from './charts.ts';
import { OutputPattern, type PatternStep } from './pattern.ts';
import { withPlainComments } from './plain-comments.ts';
import { sameValueAs } from './same-value.ts';
import { SimilarLines } from './similar-lines.ts';
import { rangeItemsOf, type TemplateValue } from './value.ts';

export type TracedProject = Pick<Project, 'renderings'> & Partial<Pick<Project, 'targets'>>;

const NO_VALUES = /(?:^|\/)(?:crds\/|(?:(?:Chart|requirements)\.(?:yaml|lock)|values\.schema\.json)$)/;

const KEY = /^\s*(?:- +)*(?:["']?[\w./-]+["']?:(?=\s|$))?/;

/** For values that are given as text. One release may have hundreds of findings in them. */
const positionsInValues = new WeakMap<Resource, Map<string, ReturnType<typeof positionsIn>>>();

/** Leads from a place in Helm's output to the line of a template or a values file. */
export class HelmTracer {
  private readonly files: SourceFiles;
  private readonly locateField: (site: Site) => Location;
  private readonly charts: ChartTemplates;
  private readonly similarLines: SimilarLines;
  private readonly pieces: ReadonlyMap<string, HelmRendering>;
  private readonly patterns = new Map<string, readonly PatternStep[]>();
  private readonly traces = new Map<string, DocumentTrace>();
  private readonly targets: readonly Target[];
  private givenValues: ReadonlySet<string> | undefined;
  private printedLines: Set<string> | undefined;

  constructor(files: SourceFiles, { renderings, targets = [] }: TracedProject, locateField: (site: Site) => Location) {
    this.targets = targets;
    this.locateField = locateField;
    this.files = files;
    this.charts = new ChartTemplates(files);
    this.similarLines = new SimilarLines(files);
    this.pieces = new Map([...renderings].flatMap(([name, piece]) => (piece.type === 'helm' ? [[name, piece]] : [])));
  }

  /** `printed` is the site's place in the piece. */
  trace(site: Site, printed: Location, rendering: HelmRendering, finding?: Finding): TracedPlacement | undefined {
    // A downloaded CRD can have megabytes, and only a label or an annotation in it may be the user's.
    const isCrd =
      isFieldSite(site) && isDefinition(site.resource) && !(site.path[0] === 'metadata' && site.path.length > 2);
    if (isCrd && isRemoteFile(rendering.source)) return undefined;
    const mark = this.markOf(site, printed, finding?.mismatch?.isAboutQuotes ?? false);
    const document = this.files.documentAt(printed.file, mark.span.start) ?? mark.span;
    const trace = this.traceOf(printed.file, document, rendering);
    const traced = blameTemplate(mark, trace, this.files);
    const emptyKey = this.emptyKeyAbove(site, finding?.intended);
    const found =
      (emptyKey && blameIndentation(mark.span, emptyKey, trace)) ??
      this.byValue(site, rendering, traced) ??
      (!traced || traced.isOpaque ? this.guess(printed, rendering, traced) : traced);
    if (!found) return undefined;

    const { location, related } = this.placementOf(found, printed.precision);
    const line = this.files.lineAt(location);
    const isPlain = !found.isGuess && !mark.block && printed.precision === 'exact' && mark.span.end > mark.span.start;
    const printedLine = { start: mark.lineStart, end: mark.span.end };
    const isFixedText =
      isPlain && !line.includes('{{') && trace.within(printedLine).every(({ step }) => step.type === 'text');
    const showsContext = location.file === rendering.source && !trace.isSecret;
    const excerpt = showsContext ? this.files.excerpt(location) : ownLine(line, location, trace.isSecret);
    return {
      location,
      related,
      excerpt,
      ...(isFixedText && { isFixedText }),
      isAsPrinted: contentOfLine(line) === contentOfLine(this.files.lineAt(printed)),
    };
  }

  /** The excerpt for a finding in a values file itself. It is masked, since any value there may be a Secret's. */
  excerptOfValues(location: Location): ExcerptLine[] | undefined {
    if (location.precision === 'file' || !this.isValuesFile(location.file)) return undefined;
    const text = this.files.lineAt(location);
    return ownLine(text, location, text[location.column - 1] !== '#');
  }

  /** Places a chart's failure on a value, and masks it, since any value may be a Secret's. */
  placeGiven(at: Site, { path, isKey }: NonNullable<Finding['helmValue']>): Placement {
    const given = isFieldSite(at) && ((path.length > 0 && inlineSite([{ under: [], at }], path, isKey)) || { at });
    const location = given ? this.locateGiven(given) : this.files.locate(at);
    if (location.precision === 'file') return { location, related: [] };
    return { location, related: [], excerpt: ownLine(this.files.lineAt(location), location, true) };
  }

  /** A file's text with the comments of a Go template as YAML's. */
  commentedText(file: string): string {
    const text = this.files.textOf(file);
    return this.charts.isTemplate(file) ? withPlainComments(text) : text;
  }

  /** Whether a line belongs to a template or a values file, and no target printed it. */
  isDormant(file: string, line: number): boolean {
    if (!this.charts.isTemplate(file) && !this.isValuesFile(file)) return false;
    this.printedLines ??= this.findPrintedLines();
    return !this.printedLines.has(`${line}:${file}`);
  }

  isTemplate(file: string): boolean {
    return this.charts.isTemplate(file);
  }

  private isValuesFile(file: string): boolean {
    const isOwn =
      /(?:^|\/)values\.yaml$/.test(file) && this.files.textOf(file.replace(/values(?=\.yaml$)/, 'Chart')) !== '';
    this.givenValues ??= new Set([
      ...[...this.pieces.values()].flatMap(({ values }) => values),
      // A chart that does not render has no piece to name its values.
      ...this.targets.flatMap(({ type, files, resources }) =>
        type === 'helm' && resources.length === 0
          ? files.filter((one) => !NO_VALUES.test(one) && !this.charts.isTemplate(one))
          : [],
      ),
    ]);
    return isOwn || this.givenValues.has(file);
  }

  private markOf(site: Site, printed: Location, isAboutQuotes: boolean): MarkedSpan {
    const span = this.files.spanOf(printed);
    const lineStart = span.start - printed.column + 1;
    if (!isFieldSite(site)) return { span, lineStart, isAboutQuotes };
    const { value } = this.files.positionOf(site);
    const path = prefixesOf(site.path).findLast((prefix) => valueAt(site.resource.written, prefix) !== undefined) ?? [];
    const isBlock = !site.isKey && value.start >= span.end && value.end > value.start;
    return { span, lineStart, isAboutQuotes, path, block: isBlock ? value : undefined };
  }

  /** The key that a misplaced one was meant to be under, where that was printed with nothing under it. */
  private emptyKeyAbove(site: Site, intended: Path | undefined): Span | undefined {
    if (!intended || !isFieldSite(site)) return undefined;
    const path = intended.slice(0, site.path.length);
    if (intended.length <= path.length || valueAt(site.resource.written, path) !== null) return undefined;
    return this.files.spanOf(this.files.locate({ resource: site.resource, path, isKey: true }));
  }

  private traceOf(piece: string, document: Span, rendering: HelmRendering): DocumentTrace {
    return remembered(this.traces, `${document.start}:${piece}`, () => {
      const key = `${rendering.target}\n${rendering.printedAs}`;
      const steps = remembered(this.patterns, key, () => this.stepsOf(rendering));
      return new DocumentTrace(steps, this.files.textOf(piece), document);
    });
  }

  private stepsOf(rendering: HelmRendering): readonly PatternStep[] {
    try {
      return this.charts.ownerOf(rendering.source) === undefined ? [] : new OutputPattern(this.charts, rendering).steps;
    } catch (error) {
      // Go's stack grows, so Helm renders templates that are too deep or too wide to follow here.
      if (error instanceof RangeError) return [];
      throw error;
    }
  }

  /** A line of a downloaded template is of no use to the user, so a value that reads the same is the better guess. */
  private byValue(site: Site, rendering: HelmRendering, traced: Blame | undefined): Blame | undefined {
    const template = traced?.template ?? { file: rendering.source, start: 0, end: 0 };
    const isUnexplained = !traced || traced.isOpaque || (traced.isComputed && traced.values.length === 0);
    if (!isUnexplained || !isFieldSite(site) || !isRemoteFile(template.file)) return undefined;
    const value = sameValueAs(site, this.charts.valuesOf(rendering));
    return value && { template, calls: traced?.calls ?? [], values: [value], isInValues: true, isGuess: true };
  }

  private guess(printed: Location, rendering: HelmRendering, action: Blame | undefined): Blame | undefined {
    const helpers = this.charts.templatesOf(rendering).filter((file) => /\/_[^/]*$/.test(file));
    const owner = this.charts.ownerOf(rendering.source);
    const values = [...new Set([owner ?? [], prefixOf(rendering.chart)].flat())].map((chart) => `${chart}values.yaml`);
    const others = [...helpers, ...values, ...rendering.values];
    // A packed or downloaded subchart has no line of the user's, other than the values that it was given.
    const groups = action || owner === undefined ? [others] : [[rendering.source], others];
    const template = groups
      .map((files) => this.similarLines.find(printed.file, printed.line - 1, files, owner === undefined))
      .find(Boolean);
    const calls = action ? [action.template, ...action.calls] : [];
    return template ? { template, calls, values: [], isInValues: false, isGuess: true } : action;
  }

  private placementOf(found: Blame, precision: Location['precision']): Placement {
    const template = { location: this.locate(found.template), message: 'the template prints it here' };
    const values = found.values.map((site) => ({
      location: this.locateValue(site),
      message: `the value of ${formatPath(site.path)} is set here`,
    }));
    const calls = found.calls
      .filter(({ file }) => !isRemoteFile(file))
      .map((call) => ({ location: this.locate(call), message: 'it is included here' }));
    const places = [...(found.isInValues ? [...values, template] : [template, ...values]), ...calls];
    // Nobody can edit a downloaded file, so the nearest line of the user's stands for it.
    const own = places.find(({ location }) => !isRemoteFile(location.file)) ?? places[0] ?? template;
    const isExact = !found.isGuess && own === places[0];
    const location: Location = { ...own.location, precision: isExact ? precision : 'approximate' };
    return { location, related: places.filter((place) => place !== own) };
  }

  private locate({ file, ...span }: TemplateSpan): Location {
    return this.files.locate({ file, span });
  }

  private locateValue(site: ValueSite): Location {
    const given = site.inline && inlineSite(site.inline, site.path, site.isKey);
    if (given) return this.locateGiven(given);
    const span = this.charts.writtenAt(site)?.span(site.isKey) ?? { start: 0, end: 0 };
    return this.files.locate({ file: site.file, span });
  }

  /** A literal block has the lines of its text, so a value in it has a line of its own. */
  private locateGiven({ at, inText }: GivenSite): Location {
    // A block that a chart printed is traced further from the value's line in that output.
    const isPrinted = this.pieces.has(at.resource.origin.file);
    const block = isPrinted && inText ? this.files.locate(at) : this.locateField(at);
    const value = inText && block.precision === 'exact' && lineInBlock(block, this.files.textOf(block.file), inText);
    if (!isPrinted || !inText) return value || block;
    return this.locateField(value ? { file: value.file, span: this.files.spanOf(value) } : at);
  }

  private findPrintedLines(): Set<string> {
    const lines = new Set<string>();
    const seen = new Set<TemplateValue>();
    const add = ({ file, line }: Location): unknown => lines.add(`${line}:${file}`);
    const addValue = (value: TemplateValue): void => {
      if (seen.has(value)) return;
      seen.add(value);
      if (value.origin) add(this.locateValue({ ...value.origin, isKey: true }));
      if (value.type === 'serialised') addValue(value.of);
      else for (const [, child] of rangeItemsOf(value) ?? []) addValue(child);
    };
    for (const [piece, rendering] of this.pieces) {
      const traces = this.files.documentSpansOf(piece).map((span) => this.traceOf(piece, span, rendering));
      for (const { step } of traces.flatMap(({ segments }) => segments)) {
        for (const place of [step.place, ...step.calls]) add(this.locate(place));
        if (step.type === 'output') addValue(step.value);
      }
    }
    return lines;
  }
}

/** An excerpt of one line, since the lines around it in a values file or a `define` may feed a Secret. */
function ownLine(written: string, { line, column, endColumn }: Location, isSecret: boolean): ExcerptLine[] {
  const text = starCredentials(written);
  const key = KEY.exec(text)?.[0] ?? '';
  const masked = key + star(text.slice(key.length));
  if (isSecret) return [{ line, text: masked }];
  const hasOtherValues = /^\s*\{(?!\{).*,/.test(text.slice(key.length));
  const marked = masked.slice(0, column - 1) + text.slice(column - 1, endColumn - 1) + masked.slice(endColumn - 1);
  return [{ line, text: hasOtherValues || text[column - 1] === '#' ? marked : text }];
}

/** A field that gives a value. Where that is YAML as text, `inText` is the value's place in it. */
interface GivenSite {
  readonly at: FieldSite;
  readonly inText?: { readonly text: string; readonly span: Span };
}

function lineInBlock(
  block: Location,
  source: string,
  { text, span }: NonNullable<GivenSite['inText']>,
): Location | undefined {
  const lines = new LineIndex(text);
  const { line, column } = lines.positionOf(span.start);
  const own = lines.textOf(line).trimEnd();
  const written = source.split(/\r?\n/);
  const index = written.findIndex((one, at) => at >= block.line + line - 2 && one.trimEnd().endsWith(own));
  if (index < 0 || index > block.line + line - 1) return undefined;
  const start = (written[index] ?? '').trimEnd().length - own.length + column;
  const length = Math.min(span.end - span.start, own.length - column + 1);
  return { ...block, line: index + 1, column: start, endColumn: start + Math.max(1, length) };
}

/** The field of an Application, a HelmRelease or a ConfigMap that gives a value. */
export function inlineSite(inline: readonly InlineValues[], path: Path, isKey: boolean): GivenSite | undefined {
  const sites = inline.flatMap(({ under, at }): GivenSite[] => {
    if (!startsWith(path, under)) return [];
    const given = valueAt(at.resource.written, at.path);
    const rest = path.slice(under.length);
    if (isJsonObject(given))
      return valueAt(given, rest) === undefined ? [] : [{ at: { ...at, path: [...at.path, ...rest], isKey } }];
    if (typeof given !== 'string' || under.length > 0 || !given.includes(':')) return [{ at }];
    const known = remembered(positionsInValues, at.resource, () => new Map<string, ReturnType<typeof positionsIn>>());
    const { key, value, depth } = remembered(known, given, () => positionsIn(given, { start: 0, end: given.length }))(
      rest,
    );
    return depth < rest.length ? [] : [{ at, inText: { text: given, span: (isKey && key) || value } }];
  });
  return sites.at(-1) ?? (inline[0] && { at: inline[0].at });
}

function contentOfLine(line: string): string {
  const withoutIndent = line.replace(/^[\s-]+/, '');
  return withoutIndent.replace(/\s#.*/, '').trimEnd();
}
