import { lastStartingBy, remembered } from '../model/collections.ts';
import { type FieldSite, isFieldSite, type Site } from '../model/finding.ts';
import type { ExcerptLine, Location } from '../model/outcome.ts';
import type { Sources, Span } from '../model/resource.ts';
import type { Position } from '../yaml/positions.ts';
import { SourceFile, spanToMark } from './source-file.ts';

/** Finds a place in the very text that it names. A guess never claims to be `exact`. */
export class SourceFiles {
  private readonly sources: Sources;
  private readonly files = new Map<string, SourceFile>();

  constructor(sources: Sources) {
    this.sources = sources;
  }

  locate(site: Site): Location {
    if (isFieldSite(site)) return this.locateField(site);
    if (site.span) return this.locateSpan(site.file, site.span, 'exact');
    return { file: site.file, line: 1, column: 1, endColumn: 1, precision: 'file' };
  }

  excerpt({ file, line, precision }: Location): ExcerptLine[] {
    return precision === 'file' ? [] : this.fileNamed(file).excerpt(line);
  }

  /** Unmasked. */
  lineAt({ file, line }: Location): string {
    return this.fileNamed(file).lines.textOf(line);
  }

  spanOf({ file, line, column, endColumn }: Location): Span {
    const { start } = this.fileNamed(file).lines.spanOf(line);
    return { start: start + column - 1, end: start + endColumn - 1 };
  }

  documentsOf(file: string): readonly Span[] {
    return this.fileNamed(file).documents;
  }

  documentAt(file: string, offset: number): Span | undefined {
    return lastStartingBy(this.documentsOf(file), offset, ({ start }) => start);
  }

  positionOf({ resource: { origin }, path }: FieldSite): Position {
    return this.fileNamed(origin.file).positionOf(origin.document, [...origin.within, ...path]);
  }

  locateEntry(file: string, position: Position, isKey: boolean): Location {
    return this.locateSpan(file, spanToMark(this.fileNamed(file).text, position, isKey), 'exact');
  }

  private locateField({ resource: { origin }, path, isKey }: FieldSite): Location {
    const file = this.fileNamed(origin.file);
    const fullPath = [...origin.within, ...path];
    const { key, value, depth } = file.positionOf(origin.document, fullPath);
    if (depth < fullPath.length) return this.locateSpan(origin.file, key ?? value, 'ancestor');
    return this.locateSpan(origin.file, spanToMark(file.text, { key, value, depth }, isKey), 'exact');
  }

  private locateSpan(file: string, span: Span, precision: Location['precision']): Location {
    const { lines } = this.fileNamed(file);
    const { line, column } = lines.positionOf(span.start);
    const length = Math.min(span.end, lines.spanOf(line).end) - span.start;
    return { file, line, column, endColumn: column + Math.max(1, length), precision };
  }

  private fileNamed(name: string): SourceFile {
    return remembered(this.files, name, () => new SourceFile(this.sources.get(name) ?? ''));
  }
}
