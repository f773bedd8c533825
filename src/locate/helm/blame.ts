import type { TemplateSpan } from '../../kube/go-template/parse.ts';
import { firstWhere, lastStartingBy, remembered } from '../../model/collections.ts';
import type { Path } from '../../model/path.ts';
import type { Span } from '../../model/resource.ts';
import { Fault } from '../../yaml/faults.ts';
import type { Node } from '../../yaml/nodes.ts';
import { keyText } from '../../yaml/scalars.ts';
import { parseTree } from '../../yaml/tree.ts';
import { maskSecrets } from '../mask.ts';
import type { SourceFiles } from '../source-files.ts';
import { CompactText } from './compact-text.ts';
import { matchTemplate, type Segment } from './match.ts';
import type { PatternStep } from './pattern.ts';
import { childOf, type TemplateValue, type ValueOrigin } from './value.ts';

/** What a finding marks in a piece. */
export interface MarkedSpan {
  readonly span: Span;
  readonly lineStart: number;
  /** The written part of the field's path. */
  readonly path?: Path;
  /** The span of the map or list, where the finding marks its key in its stead. */
  readonly block?: Span;
  /** The fault is a pair of quotes too many or too few. */
  readonly isAboutQuotes: boolean;
}

export interface ValueSite extends ValueOrigin {
  readonly isKey: boolean;
}

/** The lines that made a marked place. */
export interface Blame {
  readonly template: TemplateSpan;
  readonly calls: readonly TemplateSpan[];
  readonly values: readonly ValueSite[];
  /** The line to edit is that of the first value, and not the template's. */
  readonly isInValues: boolean;
  readonly isGuess: boolean;
  /** An action printed the whole line from something that could not be followed. */
  readonly isOpaque?: boolean;
  /** An action printed it, or a part of it. */
  readonly isComputed?: boolean;
}

const MOST_VALUES = 3;
const LARGEST_BLOCK = 400;

/** The innermost key or value at an offset. */
interface InnermostNode {
  readonly path: Path;
  readonly isKey: boolean;
}

/** Which step of a template printed each part of one rendered document. Spans count within the piece. */
export class DocumentTrace {
  /** Empty where the template could not be followed. */
  readonly segments: readonly Segment[];
  readonly isSecret: boolean;
  readonly piece: string;
  private readonly printed: CompactText;
  private readonly blocks = new Map<Segment, (offset: number) => InnermostNode | undefined>();

  constructor(steps: readonly PatternStep[], piece: string, document: Span) {
    this.piece = piece;
    const lines = piece.slice(document.start, document.end).split('\n');
    this.isSecret = maskSecrets(lines, false) !== lines;
    this.printed = new CompactText(piece, document);
    this.segments = matchTemplate(steps, this.printed) ?? [];
  }

  /** The segments that print a part of a span. An empty span takes the character before it. */
  within(span: Span): Segment[] {
    const end = Math.max(1, this.printed.positionAt(span.end));
    const start = Math.min(this.printed.positionAt(span.start), end - 1);
    const { segments } = this;
    const first = firstWhere(segments, (segment) => segment.end > start);
    const next = firstWhere(segments, (segment) => segment.start >= end);
    return segments.slice(first, next);
  }

  spanOf({ start, end }: Segment): Span {
    const { offsets } = this.printed;
    return { start: offsets[start] ?? 0, end: (offsets[end - 1] ?? 0) + 1 };
  }

  /** The part of its step's text that a segment has in common with a span. An action is taken whole. */
  placeOf(segment: Segment, span: Span, source: string): TemplateSpan {
    const { place, type } = segment.step;
    if (type === 'output') return place;
    const visible = [...source.slice(place.start, place.end).matchAll(/\S/g)].map(({ index }) => place.start + index);
    const last = Math.min(this.printed.positionAt(span.end), segment.end) - 1 - segment.start;
    const first = Math.min(Math.max(0, this.printed.positionAt(span.start) - segment.start), last);
    return { file: place.file, start: visible[first] ?? place.start, end: (visible[last] ?? place.start) + 1 };
  }

  /** The path to an offset within the map or list that a segment printed. */
  nodeAt(segment: Segment, offset: number): InnermostNode | undefined {
    const { start, end } = this.spanOf(segment);
    const lineStart = this.piece.lastIndexOf('\n', start) + 1;
    const find = remembered(this.blocks, segment, () =>
      nodeFinder(' '.repeat(start - lineStart) + this.piece.slice(start, end)),
    );
    return find(offset - lineStart);
  }
}

/** Finds the lines of templates and values files that printed a marked span. */
export function blameTemplate(mark: MarkedSpan, trace: DocumentTrace, files: SourceFiles): Blame | undefined {
  const { piece } = trace;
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
  const isGuess = marked.some((segment) => isAmbiguous(segment, segment.step.calls.length));
  const placeOf = (segment: Segment): TemplateSpan =>
    trace.placeOf(segment, mark.span, files.textOf(segment.step.place.file));
  const own = { template: placeOf(first), calls: first.step.calls, isGuess, isInValues: false, values: [] };

  if (first === last && first.step.type === 'output') {
    const { value } = first.step;
    const printsLines = /:\s|\n/.test(piece.slice(trace.spanOf(first).start, trace.spanOf(first).end + 1).trimEnd());
    if (value.type === 'serialised') {
      const site = siteInValues(value.of, first, mark, trace);
      if (site) return { ...own, values: [site], isInValues: true, isGuess: isGuess || !first.isExpected };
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

  // A value that is composed, or lacks its quotes, is fixed on the line that has its key.
  const depth = trace
    .within({ start: mark.lineStart, end: mark.span.end })
    .reduce((least, { step }) => Math.min(least, step.calls.length), first.step.calls.length);
  const callerOf = (segment: Segment): TemplateSpan => segment.step.calls.at(-1 - depth) ?? placeOf(segment);
  const [from, to] = [callerOf(first), callerOf(last)];
  const template = to.file === from.file && to.end > from.end ? { ...from, end: to.end } : from;
  const calls = first.step.calls.slice(first.step.calls.length - depth);
  const isComputed = marked.some(({ step }) => step.type === 'output');
  const isUnsure = marked.some((segment) => isAmbiguous(segment, depth));
  return { template, calls, values: valuesIn(marked), isInValues: false, isGuess: isUnsure, isComputed };
}

/**
 * Blames the action that printed a key beside the one that it should be under, as with too small an `nindent`. The lines
 * that the action prints are right as they are written. There is none where the two keys come from the same text.
 */
export function blameIndentation(key: Span, emptyKey: Span, trace: DocumentTrace): Blame | undefined {
  const [[own], [above]] = [trace.within(key), trace.within(emptyKey)];
  if (!own || above?.step.type !== 'text') return undefined;
  const { calls } = above.step;
  const actions = own.step.type === 'output' ? [own.step.place, ...own.step.calls] : own.step.calls;
  const template = actions.at(-1 - calls.length);
  return template && { template, calls, values: [], isInValues: false, isGuess: false };
}

/** Whether another line, `depth` includes down, explains the same text equally well. */
function isAmbiguous({ step, candidates }: Segment, depth: number): boolean {
  const placeOf = ({ calls, place }: Segment['step']): TemplateSpan => calls.at(-1 - depth) ?? place;
  const originOf = (other: Segment['step']): unknown =>
    other.type === 'output' && other.calls.length === depth ? other.value.origin : undefined;
  const { file, start } = placeOf(step);
  return candidates.some(
    (other) => placeOf(other).file !== file || placeOf(other).start !== start || originOf(other) !== originOf(step),
  );
}

/** Blames a block whose key is in the template. The block may be one value, or have some values in it. */
function blameBlock(block: Span, trace: DocumentTrace): Pick<Blame, 'values' | 'isInValues'> {
  const segments = trace.within(block);
  const isOneValue = segments.length === 1;
  const values = isOneValue || block.end - block.start <= LARGEST_BLOCK ? valuesIn(segments) : [];
  return { values, isInValues: isOneValue && values.length > 0 };
}

/** The key or value in a values file that a marked span of `toYaml`'s output came from. */
function siteInValues(
  block: TemplateValue,
  segment: Segment,
  mark: MarkedSpan,
  trace: DocumentTrace,
): ValueSite | undefined {
  const node = trace.nodeAt(segment, mark.span.start);
  if (!node) return undefined;
  // A list item starts where its first key does, so only the path of the finding tells which of the two is meant.
  const last = mark.path?.at(-1);
  const isLast = (step: string | number): boolean =>
    typeof last === 'number' ? typeof step === 'number' : step === last;
  const path = mark.path ? node.path.slice(0, node.path.findLastIndex(isLast) + 1) : node.path;
  const { origin } = path.reduce(childOf, block);
  return origin && { ...origin, isKey: node.isKey && path.length === node.path.length };
}

function valuesIn(segments: readonly Segment[]): ValueSite[] {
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

/** Parses what one `toYaml` printed, to tell the path to any offset in it. */
function nodeFinder(text: string): (offset: number) => InnermostNode | undefined {
  try {
    const { root } = parseTree(text, 'yaml');
    return (offset) => descend(root, offset, []);
  } catch (error) {
    if (error instanceof Fault) return () => undefined;
    throw error;
  }
}

function descend(node: Node, offset: number, path: Path): InnermostNode {
  if (node.type === 'map') {
    const entry = lastStartingBy(node.entries, offset, ({ key }) => key.start);
    if (!entry) return { path, isKey: false };
    const inner = [...path, keyText(entry.key)];
    return offset < entry.key.end ? { path: inner, isKey: true } : descend(entry.value, offset, inner);
  }
  const index = node.type === 'list' ? firstWhere(node.items, ({ start }) => start > offset) - 1 : -1;
  const item = node.type === 'list' ? node.items[index] : undefined;
  return item ? descend(item, offset, [...path, index]) : { path, isKey: false };
}
