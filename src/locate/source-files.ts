import { KUSTOMIZATION_NAMES } from '../kube/kustomization.ts';
import { starCredentials } from '../model/address-secrets.ts';
import { lastStartingBy, remembered } from '../model/collections.ts';
import { type FieldSite, isFieldSite, type Site } from '../model/finding.ts';
import type { ExcerptLine, Location, Placement } from '../model/outcome.ts';
import type { Path } from '../model/path.ts';
import type { Sources, Span } from '../model/resource.ts';
import { type Position, positionsIn } from '../yaml/positions.ts';
import { splitDocuments } from '../yaml/split.ts';
import { LineIndex } from './lines.ts';
import { maskKustomization, maskSecrets, mentionsSecret } from './mask.ts';
import { spanToMark, type WrittenValue, writtenDocumentsIn } from './written.ts';

/** Where a tracer shows a finding that was made in a program's output. */
export interface TracedPlacement extends Placement {
  /** The user's line says all that the output does, so the output need not be shown. */
  readonly isAsPrinted: boolean;
}

const LINES_BEFORE = 2;
const LINES_AFTER = 1;
const SEPARATOR = /^---(\s|#|$)/;

type PositionFinder = (path: Path) => Position;

/** The lines between two `---`, as they may be shown. */
interface MaskedSection {
  readonly firstLine: number;
  readonly lines: readonly string[];
}

/** The user's files and the rendered pieces. Each is indexed and parsed at most once, when a finding needs it. */
export class SourceFiles {
  readonly sources: Sources;
  private readonly downloads: ReadonlyMap<string, string>;
  private readonly values = new Map<string, readonly WrittenValue[]>();
  private readonly files = new Map<string, SourceFile>();

  /** `downloads` gives the file or directory that a kustomization's remote address stands for. */
  constructor(sources: Sources, downloads: ReadonlyMap<string, string> = new Map()) {
    this.sources = sources;
    this.downloads = downloads;
  }

  textOf(file: string): string {
    return this.sources.get(file) ?? '';
  }

  documentsOf(file: string): readonly WrittenValue[] {
    return remembered(this.values, file, () =>
      writtenDocumentsIn({ file, text: this.textOf(file), toFile: (span) => span }),
    );
  }

  fileNamedBy(path: WrittenValue): string | undefined {
    const file = this.downloads.get(path.text) ?? resolve(path.directory, path.text);
    return this.sources.has(file) ? file : undefined;
  }

  kustomizationNamedBy(directory: WrittenValue): string | undefined {
    const place = this.downloads.get(directory.text) ?? `${directory.directory || '.'}/${directory.text}`;
    const files = KUSTOMIZATION_NAMES.map((name) => resolve(place, name));
    return files.find((file) => this.sources.has(file));
  }

  /** Reads a field that takes either a path or the YAML itself, as a patch does. */
  documentsNamedBy(pathOrText: WrittenValue): readonly WrittenValue[] {
    const file = this.fileNamedBy(pathOrText);
    return file === undefined ? pathOrText.inlineDocuments() : this.documentsOf(file);
  }

  /** Finds a site in the text that it names, which may be a rendered piece. */
  locate(site: Site): Location {
    if (isFieldSite(site)) return this.locateField(site);
    if (site.span) return this.locateSpan(site.file, site.span, 'exact');
    return { file: site.file, line: 1, column: 1, endColumn: 1, precision: 'file' };
  }

  excerpt({ file, line, precision }: Location): ExcerptLine[] {
    return precision === 'file' ? [] : this.fileNamed(file).excerpt(line);
  }

  /** The line is not masked, so it must not be shown. */
  lineAt({ file, line }: Location): string {
    return this.fileNamed(file).lines.textOf(line);
  }

  spanOf({ file, line, column, endColumn }: Location): Span {
    const { start } = this.fileNamed(file).lines.spanOf(line);
    return { start: start + column - 1, end: start + endColumn - 1 };
  }

  documentSpansOf(file: string): readonly Span[] {
    return this.fileNamed(file).documents;
  }

  documentAt(file: string, offset: number): Span | undefined {
    return lastStartingBy(this.documentSpansOf(file), offset, ({ start }) => start);
  }

  positionOf({ resource: { origin }, path }: FieldSite): Position {
    return this.fileNamed(origin.file).positionOf(origin.document, [...origin.within, ...path]);
  }

  private locateField(site: FieldSite): Location {
    const { file, within } = site.resource.origin;
    const position = this.positionOf(site);
    return position.depth < within.length + site.path.length
      ? this.locateSpan(file, position.key ?? position.value, 'ancestor')
      : this.locateSpan(file, spanToMark(this.textOf(file), position, site.isKey), 'exact');
  }

  private locateSpan(file: string, span: Span, precision: Location['precision']): Location {
    const { lines } = this.fileNamed(file);
    const { line, column } = lines.positionOf(span.start);
    const length = Math.min(span.end, lines.spanOf(line).end) - span.start;
    return { file, line, column, endColumn: column + Math.max(1, length), precision };
  }

  private fileNamed(name: string): SourceFile {
    return remembered(this.files, name, () => new SourceFile(this.textOf(name)));
  }
}

/** One file's text, with what is costly to work out from it kept for the next finding. */
class SourceFile {
  readonly lines: LineIndex;
  private readonly text: string;
  private readonly hasSecret: boolean;
  private spans: readonly Span[] | undefined;
  private last: { readonly start: number; readonly find: PositionFinder } | undefined;
  /** The syntax trees, by the start of their document. A document that was parsed only once has no tree here. */
  private readonly parsed = new Map<number, PositionFinder | undefined>();
  private readonly sectionsByLine = new Map<number, MaskedSection>();

  constructor(text: string) {
    this.text = text;
    this.lines = new LineIndex(text);
    this.hasSecret = mentionsSecret(text);
  }

  get documents(): readonly Span[] {
    this.spans ??= splitDocuments(this.text).map(({ span }) => span);
    return this.spans;
  }

  /** Findings mostly come one document at a time, so a syntax tree is only kept once a document is asked for again. */
  positionOf(document: Span, path: Path): Position {
    const { start } = document;
    if (this.last?.start !== start) {
      this.last = { start, find: this.parsed.get(start) ?? positionsIn(this.text, document) };
      this.parsed.set(start, this.parsed.has(start) ? this.last.find : undefined);
    }
    return this.last.find(path);
  }

  /** The masked lines around a line, within its document. */
  excerpt(line: number): ExcerptLine[] {
    const { firstLine, lines } = this.sectionAt(line);
    const from = Math.max(firstLine, line - LINES_BEFORE);
    return lines
      .slice(from - firstLine, line + LINES_AFTER + 1 - firstLine)
      .map((text, index) => ({ line: from + index, text }))
      .filter((shown) => shown.line <= line || shown.text.trim() !== '');
  }

  private sectionAt(line: number): MaskedSection {
    const known = this.sectionsByLine.get(line);
    if (known) return known;
    const isInside = (other: number): boolean =>
      other >= 1 && other <= this.lines.lineCount && !SEPARATOR.test(this.lines.textOf(other));
    let firstLine = line;
    while (isInside(firstLine - 1)) firstLine--;
    const lines: string[] = [];
    for (let next = firstLine; next <= line || isInside(next); next++) lines.push(this.lines.textOf(next));
    const section = { firstLine, lines: maskSecrets(maskKustomization(lines), this.hasSecret).map(starCredentials) };
    // The section of a `---` line spans two documents, so no other line may use it.
    const served = isInside(line) ? lines.map((_, index) => firstLine + index) : [line];
    for (const one of served) this.sectionsByLine.set(one, section);
    return section;
  }
}

/** The prefix of a directory's files: `a/b/` for `a/./b`, and nothing for `.`. The core has no `node:path`. */
export function prefixOf(directory: string): string {
  const steps: string[] = [];
  for (const step of directory.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return (directory.startsWith('/') ? '/' : '') + steps.map((step) => `${step}/`).join('');
}

/** The file that a path leads to from a directory. The working directory may be empty. */
function resolve(directory: string, path: string): string {
  return prefixOf(`${directory || '.'}/${path}`).slice(0, -1);
}
