import type { ExcerptLine } from '../model/outcome.ts';
import type { Path } from '../model/path.ts';
import type { Span } from '../model/resource.ts';
import { type Position, positionsIn } from '../yaml/positions.ts';
import { splitDocuments } from '../yaml/split.ts';
import { LineIndex } from './lines.ts';
import { maskKustomization, maskSecrets, mentionsSecret } from './mask.ts';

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

/** The key or the value of a written field, whichever a finding should mark. */
export function spanToMark(text: string, { key, value }: Position, isKey: boolean | undefined): Span {
  // A value that starts on a later line is a block, and its key is the line that stands for all of it.
  const isBesideKey = key && value.end > value.start && !text.slice(key.end, value.start).includes('\n');
  return key && (isKey || !isBesideKey) ? key : value;
}

// The core has no `node:path`. Every path here has `/`.

/** What the paths of a directory's files start with: `a/b/` for `a/./b`, and nothing for `.`. */
export function prefixOf(directory: string): string {
  const steps: string[] = [];
  for (const step of directory.split('/')) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '.' && step !== '') steps.push(step);
  }
  return (directory.startsWith('/') ? '/' : '') + steps.map((step) => `${step}/`).join('');
}

/** The file that a path leads to from a directory. The working directory may be empty. */
export function resolve(directory: string, path: string): string {
  return prefixOf(`${directory || '.'}/${path}`).slice(0, -1);
}
