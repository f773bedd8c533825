import type { ExcerptLine, Location } from '../model/outcome.ts';
import { harmless } from './harmless.ts';
import { widthOf } from './layout.ts';
import type { Paint, Style } from './paint.ts';

const LONGEST_LINE = 110;
const KEPT_BEFORE_MARK = 40;
const TAB = '    ';

/** Numbered lines of source, with a marker under the location. */
export function formatFrame(excerpt: readonly ExcerptLine[], location: Location, style: Style, paint: Paint): string[] {
  const digits = String(excerpt.at(-1)?.line).length;
  const row = (label: number | '', text: string): string =>
    `  ${paint('frame', `${String(label).padStart(digits)} |`)} ${text}`.trimEnd();

  return excerpt.flatMap(({ line, text }) => {
    if (line !== location.line) return [row(line, show(text, 0, LONGEST_LINE))];
    const { shown, indent, width } = focus(text, location);
    return [row(line, shown), row('', ' '.repeat(indent) + paint(style, '^'.repeat(width)))];
  });
}

/** The part of a line to show, and the cells of it that the location fills. */
function focus(text: string, { column, endColumn }: Location): { shown: string; indent: number; width: number } {
  const start = Math.min(column - 1, text.length);
  const fits = Math.min(endColumn - 1, start + KEPT_BEFORE_MARK) <= LONGEST_LINE;
  const from = fits ? 0 : start - KEPT_BEFORE_MARK;
  const to = from + LONGEST_LINE;
  return {
    shown: show(text, from, to),
    indent: widthOf(show(text.slice(0, start), from, start)),
    width: Math.max(1, widthOf(printable(text.slice(start, Math.min(endColumn - 1, to))))),
  };
}

function show(text: string, from: number, to: number): string {
  return printable(`${from > 0 ? '…' : ''}${text.slice(from, to)}${to < text.length ? '…' : ''}`);
}

function printable(text: string): string {
  // A cut may have split a surrogate pair.
  return harmless(text.toWellFormed().replaceAll('\t', TAB));
}
