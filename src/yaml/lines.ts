import { firstWhere } from '../model/collections.ts';
import type { Span } from '../model/resource.ts';

/** YAML 1.1 also ends a line at NEL, LS and PS, and at a lone CR. kubectl looks for `---` only after an LF. */
export const ODD_BREAK: RegExp = /\r(?!\r?\n)|[\x85\u2028\u2029]/;
const ODD_BREAKS = new RegExp(ODD_BREAK, 'g');

/** Every offset stays. */
export function withPlainBreaks(text: string): string {
  return text.replace(ODD_BREAKS, '\n');
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The offset of the line's `\n`, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end === -1 ? text.length : end;
}

/** Where a sticky pattern's match at an offset ends; the offset itself if it does not match. */
export function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

/** A document's text as kubectl hands it to its parser, and the way back to the offsets of the original. */
export interface Normalised {
  /** Has no byte order mark and no `\r`, and ends in `\n`. */
  readonly text: string;
  toOriginal(span: Span): Span;
}

/** kubectl strips one \r as it splits lines, and its parser another. */
const LINE_BREAK = /\r\r?\n|\r/g;

export function normalisedText(original: string): string {
  const unmarked = original.startsWith('\uFEFF') ? original.slice(1) : original;
  const text = unmarked.includes('\r') ? unmarked.replace(LINE_BREAK, '\n') : unmarked;
  return text.endsWith('\n') ? text : `${text}\n`;
}

export function normalise(original: string): Normalised {
  const mark = original.startsWith('\uFEFF') ? 1 : 0;
  const removed: number[] = [];
  for (const { 0: lineBreak, index } of original.matchAll(LINE_BREAK)) {
    const at = index - mark - removed.length;
    for (let extra = 1; extra < lineBreak.length; extra++) removed.push(at);
  }
  const restore = (offset: number): number =>
    Math.min(original.length, mark + offset + firstWhere(removed, (at) => at >= offset));
  return {
    text: normalisedText(original),
    toOriginal: ({ start, end }) => ({ start: restore(start), end: restore(end) }),
  };
}

export function shift({ start, end }: Span, by: number): Span {
  return { start: start + by, end: end + by };
}
