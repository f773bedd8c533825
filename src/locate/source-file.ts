import type { ExcerptLine } from '../model/outcome.ts';
import type { Path } from '../model/path.ts';
import type { Span } from '../model/resource.ts';
import { type Position, positionsIn } from '../yaml/positions.ts';
import { splitDocuments } from '../yaml/split.ts';
import { LineIndex } from './lines.ts';
import { maskSecrets, mentionsSecret } from './mask.ts';
import { maskKustomization } from './mask-kustomization.ts';

const LINES_BEFORE = 2;
const LINES_AFTER = 1;
const SEPARATOR = /^---(\s|#|$)/;

type Finder = (path: Path) => Position;

/** The lines between two `---`, as they may be shown. */
interface Section {
  readonly firstLine: number;
  readonly lines: readonly string[];
}

/** One file's text, with what is costly to work out from it kept for the next finding. */
export class SourceFile {
  readonly text: string;
  readonly lines: LineIndex;
  private readonly hasSecret: boolean;
  private spans: readonly Span[] | undefined;
  private last: { readonly start: number; readonly find: Finder } | undefined;
  /** By each document's start. One that was parsed only once has no value. */
  private readonly parsed = new Map<number, Finder | undefined>();
  private readonly sectionsByLine = new Map<number, Section>();

  constructor(text: string) {
    this.text = text;
    this.lines = new LineIndex(text);
    this.hasSecret = mentionsSecret(text);
  }

  get documents(): readonly Span[] {
    this.spans ??= splitDocuments(this.text).map(({ span }) => span);
    return this.spans;
  }

  /** Most findings come a document at a time, so a syntax tree is kept only once they have come back to it. */
  positionOf(document: Span, path: Path): Position {
    const { start } = document;
    if (this.last?.start !== start) {
      this.last = { start, find: this.parsed.get(start) ?? positionsIn(this.text, document) };
      this.parsed.set(start, this.parsed.has(start) ? this.last.find : undefined);
    }
    return this.last.find(path);
  }

  /** The lines around one, within its document. */
  excerpt(line: number): ExcerptLine[] {
    const { firstLine, lines } = this.sectionAt(line);
    const from = Math.max(firstLine, line - LINES_BEFORE);
    return lines
      .slice(from - firstLine, line + LINES_AFTER + 1 - firstLine)
      .map((text, index) => ({ line: from + index, text }))
      .filter((shown) => shown.line <= line || shown.text.trim() !== '');
  }

  private sectionAt(line: number): Section {
    const known = this.sectionsByLine.get(line);
    if (known) return known;
    const isInside = (other: number): boolean =>
      other >= 1 && other <= this.lines.lineCount && !SEPARATOR.test(this.lines.textOf(other));
    let firstLine = line;
    while (isInside(firstLine - 1)) firstLine--;
    const lines: string[] = [];
    for (let next = firstLine; next <= line || isInside(next); next++) lines.push(this.lines.textOf(next));
    const section = { firstLine, lines: maskSecrets(maskKustomization(lines), this.hasSecret) };
    // A separator's own section spans two documents, and serves no other line.
    const served = isInside(line) ? lines.map((_, index) => firstLine + index) : [line];
    for (const one of served) this.sectionsByLine.set(one, section);
    return section;
  }
}
