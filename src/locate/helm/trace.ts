import { firstWhere, lastStartingBy, remembered } from '../../model/collections.ts';
import type { Path } from '../../model/path.ts';
import type { Span } from '../../model/resource.ts';
import { Fault } from '../../yaml/faults.ts';
import type { Node } from '../../yaml/nodes.ts';
import { keyText } from '../../yaml/scalars.ts';
import { parseTree } from '../../yaml/tree.ts';
import { maskSecrets } from '../mask.ts';
import { match, type Segment } from './match.ts';
import type { PatternStep } from './pattern.ts';
import { CompactText } from './printed.ts';
import type { TemplateSpan } from './template.ts';

/** Which step of a template printed each part of one rendered document. Spans count within the piece. */
export class Trace {
  /** Empty where the template could not be followed. */
  readonly segments: readonly Segment[];
  readonly isSecret: boolean;
  private readonly piece: string;
  private readonly printed: CompactText;
  private readonly blocks = new Map<Segment, (offset: number) => InnermostNode | undefined>();

  constructor(steps: readonly PatternStep[], piece: string, document: Span) {
    this.piece = piece;
    const lines = piece.slice(document.start, document.end).split('\n');
    this.isSecret = maskSecrets(lines, false) !== lines;
    this.printed = new CompactText(piece, document);
    this.segments = match(steps, this.printed) ?? [];
  }

  /** Those that print a part of a span. An empty span takes the character before it. */
  within(span: Span): Segment[] {
    const end = Math.max(1, this.printed.positionAt(span.end));
    const start = Math.min(this.printed.positionAt(span.start), end - 1);
    const { segments } = this;
    const indexOf = (isPast: (segment: Segment) => boolean): number => firstWhere(segments, isPast);
    return segments.slice(
      indexOf((segment) => segment.end > start),
      indexOf((segment) => segment.start >= end),
    );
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
  spotIn(segment: Segment, offset: number): InnermostNode | undefined {
    const { start, end } = this.spanOf(segment);
    const lineStart = this.piece.lastIndexOf('\n', start) + 1;
    const spotAt = remembered(this.blocks, segment, () =>
      spotsIn(' '.repeat(start - lineStart) + this.piece.slice(start, end)),
    );
    return spotAt(offset - lineStart);
  }
}

/** The innermost key or value at an offset. */
interface InnermostNode {
  readonly path: Path;
  readonly isKey: boolean;
}

/** Parses what one `toYaml` printed, to tell the path to any offset in it. */
function spotsIn(text: string): (offset: number) => InnermostNode | undefined {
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

/** A list item starts where its first key does, so only the path of the finding tells which of the two is meant. */
export function endingLike(spot: InnermostNode, meant: Path): InnermostNode {
  const last = meant.at(-1);
  const length =
    spot.path.findLastIndex((step) => (typeof last === 'number' ? typeof step === 'number' : step === last)) + 1;
  return length === spot.path.length ? spot : { path: spot.path.slice(0, length), isKey: false };
}
