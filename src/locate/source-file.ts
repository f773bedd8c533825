import type { ExcerptLine } from '../model/outcome.ts';
import type { Path } from '../model/path.ts';
import type { Span } from '../model/resource.ts';
import { type Position, positionsIn } from '../yaml/positions.ts';
import { LineIndex } from './lines.ts';
import { maskSecrets, mentionsSecret } from './mask.ts';
import { maskKustomization } from './mask-kustomization.ts';

const LINES_BEFORE = 2;
const LINES_AFTER = 1;
const SEPARATOR = /^---(\s|#|$)/;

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
  private parsed: { readonly start: number; readonly find: (path: Path) => Position } | undefined;
  private section: Section = { firstLine: 0, lines: [] };

  constructor(text: string) {
    this.text = text;
    this.lines = new LineIndex(text);
    this.hasSecret = mentionsSecret(text);
  }

  /** Findings come a document at a time, so only the last syntax tree is kept. */
  positionOf(document: Span, path: Path): Position {
    if (this.parsed?.start !== document.start) {
      this.parsed = { start: document.start, find: positionsIn(this.text, document) };
    }
    return this.parsed.find(path);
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
    if (line >= this.section.firstLine && line < this.section.firstLine + this.section.lines.length)
      return this.section;
    const isInside = (other: number): boolean =>
      other >= 1 && other <= this.lines.lineCount && !SEPARATOR.test(this.lines.textOf(other));
    let firstLine = line;
    while (isInside(firstLine - 1)) firstLine--;
    const lines: string[] = [];
    for (let next = firstLine; next <= line || isInside(next); next++) lines.push(this.lines.textOf(next));
    this.section = { firstLine, lines: maskSecrets(maskKustomization(lines), this.hasSecret) };
    return this.section;
  }
}
