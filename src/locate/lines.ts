import { firstWhere } from '../model/collections.ts';
import type { Span } from '../model/resource.ts';

/** Turns offsets into lines and columns, which both count from 1. */
export class LineIndex {
  private readonly text: string;
  private readonly starts: number[] = [0];

  constructor(text: string) {
    this.text = text;
    for (const match of text.matchAll(/\r\n?|\n/g)) this.starts.push(match.index + match[0].length);
  }

  get lineCount(): number {
    return this.starts.length;
  }

  positionOf(offset: number): { readonly line: number; readonly column: number } {
    const line = Math.max(
      1,
      firstWhere(this.starts, (start) => start > offset),
    );
    return { line, column: offset - (this.starts[line - 1] ?? 0) + 1 };
  }

  /** Without the line break. */
  spanOf(line: number): Span {
    const start = this.starts[line - 1] ?? this.text.length;
    let end = this.starts[line] ?? this.text.length;
    while (end > start && (this.text[end - 1] === '\n' || this.text[end - 1] === '\r')) end--;
    return { start, end };
  }

  textOf(line: number): string {
    const { start, end } = this.spanOf(line);
    return this.text.slice(start, end);
  }
}
