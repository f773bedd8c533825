import type { Path } from '../../model/path.ts';
import type { Span } from '../../model/resource.ts';
import type { ChartTemplates } from './charts.ts';
import type { Segment } from './match.ts';
import type { TemplateSpan } from './template.ts';
import type { Trace } from './trace.ts';
import { endingLike } from './trace.ts';
import { childOf, type TemplateValue, type ValueOrigin } from './value.ts';

/** What a finding marks in a piece. */
export interface MarkedSpan {
  readonly span: Span;
  readonly lineStart: number;
  /** The written part of the field's path. */
  readonly path?: Path;
  /** Where the key of a map or list is marked to stand for it: the map or list. */
  readonly block?: Span;
  /** The fault is a pair of quotes too many or too few. */
  readonly isAboutQuotes: boolean;
}

export interface ValueSpot extends ValueOrigin {
  readonly isKey: boolean;
}

/** The lines that made a marked place. */
export interface Blame {
  readonly template: TemplateSpan;
  readonly calls: readonly TemplateSpan[];
  readonly values: readonly ValueSpot[];
  /** The line to edit is that of the first value, and not the template's. */
  readonly isInValues: boolean;
  readonly isGuess: boolean;
  /** An action printed the whole line from something that could not be followed. */
  readonly isOpaque?: boolean;
}

const MOST_VALUES = 3;
const LARGEST_BLOCK = 400;

export function blameTemplate(
  mark: MarkedSpan,
  trace: Trace,
  piece: string,
  charts: ChartTemplates,
): Blame | undefined {
  const isQuote = (segment: Segment): boolean => {
    const { start, end } = trace.spanOf(segment);
    return (
      segment.step.type === 'text' &&
      /^["']$/.test(piece.slice(Math.max(start, mark.span.start), Math.min(end, mark.span.end)))
    );
  };
  const all = trace.within(mark.span);
  const marked = all.every(isQuote) ? all : all.filter((segment) => !isQuote(segment));
  const [first] = marked;
  const last = marked.at(-1);
  if (!first || !last) return undefined;
  const isGuess = marked.some((segment) => isContested(segment, segment.step.calls.length));
  const placeOf = (segment: Segment): TemplateSpan =>
    trace.placeOf(segment, mark.span, charts.text(segment.step.place.file));
  const own = { template: placeOf(first), calls: first.step.calls, isGuess, isInValues: false, values: [] };

  if (first === last && first.step.type === 'output') {
    const { value } = first.step;
    const printsLines = /:\s|\n/.test(piece.slice(trace.spanOf(first).start, trace.spanOf(first).end + 1).trimEnd());
    if (value.type === 'serialised') {
      const spot = spotInValues(value.of, first, mark, trace);
      if (spot) return { ...own, values: [spot], isInValues: true, isGuess: isGuess || !first.isExpected };
    }
    const values = valuesIn([first]);
    const isAsWritten = (value.type === 'scalar' && !value.isComposed) || value.type === 'tpl';
    if (values.length > 0 && isAsWritten && !mark.isAboutQuotes) return { ...own, values, isInValues: true };
    const startsLine = /^[\s-]*$/.test(
      piece.slice(mark.lineStart, Math.max(mark.lineStart, trace.spanOf(first).start)),
    );
    if (printsLines && startsLine) return { ...own, values, isGuess: true, isOpaque: true };
  } else if (first === last && !mark.isAboutQuotes) {
    return mark.block ? { ...own, ...blameBlock(mark.block, trace) } : own;
  }

  // A value that is put together, or lacks its quotes, is mended where it stands beside its key.
  const depth = trace
    .within({ start: mark.lineStart, end: mark.span.end })
    .reduce((least, { step }) => Math.min(least, step.calls.length), first.step.calls.length);
  const lift = (segment: Segment): TemplateSpan => segment.step.calls.at(-1 - depth) ?? placeOf(segment);
  const [from, to] = [lift(first), lift(last)];
  const template = to.file === from.file && to.end > from.end ? { ...from, end: to.end } : from;
  const calls = first.step.calls.slice(first.step.calls.length - depth);
  const isUnsure = marked.some((segment) => isContested(segment, depth));
  return { template, calls, values: valuesIn(marked), isInValues: false, isGuess: isUnsure };
}

/** Whether another line, so many calls deep, explains the same text as well. */
function isContested({ step, candidates }: Segment, depth: number): boolean {
  const placeOf = ({ calls, place }: Segment['step']): TemplateSpan => calls.at(-1 - depth) ?? place;
  const originOf = (other: Segment['step']): unknown =>
    other.type === 'output' && other.calls.length === depth ? other.value.origin : undefined;
  const { file, start } = placeOf(step);
  return candidates.some(
    (other) => placeOf(other).file !== file || placeOf(other).start !== start || originOf(other) !== originOf(step),
  );
}

/** The template has the key. What stands under it may be one value, or have some in it. */
function blameBlock(block: Span, trace: Trace): Pick<Blame, 'values' | 'isInValues'> {
  const segments = trace.within(block);
  const isOneValue = segments.length === 1;
  const values = isOneValue || block.end - block.start <= LARGEST_BLOCK ? valuesIn(segments) : [];
  return { values, isInValues: isOneValue && values.length > 0 };
}

function spotInValues(block: TemplateValue, segment: Segment, mark: MarkedSpan, trace: Trace): ValueSpot | undefined {
  const innermost = trace.spotIn(segment, mark.span.start);
  const spot = innermost && mark.path ? endingLike(innermost, mark.path) : innermost;
  const origin = spot?.path.reduce(childOf, block).origin;
  return spot && origin && { ...origin, isKey: spot.isKey };
}

function valuesIn(segments: readonly Segment[]): ValueSpot[] {
  const origins = segments.flatMap(({ step, isExpected }) => {
    if (step.type === 'text') return [];
    const { value } = step;
    // A known value that was not printed as it is written has been changed on the way.
    if (value.type === 'scalar' || value.type === 'serialised') {
      return isExpected ? ((value.type === 'scalar' ? value : value.of).origin ?? []) : [];
    }
    return value.origin ?? [];
  });
  return [...new Set(origins)].slice(0, MOST_VALUES).map((origin) => ({ ...origin, isKey: false }));
}
