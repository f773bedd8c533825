import { firstWhere } from '../../model/binary-search.ts';
import { remembered } from '../../model/maps.ts';
import type { Span } from '../../model/resource.ts';
import { maskSecrets } from '../mask.ts';
import { type Spot, spotsIn } from './block.ts';
import { match, type Segment } from './match.ts';
import type { Step } from './pattern.ts';
import { Printed } from './printed.ts';
import type { Place } from './template.ts';

/** Which step of a template printed each part of one rendered document. Spans count within the piece. */
export class Trace {
  /** Empty where the template could not be followed. */
  readonly segments: readonly Segment[];
  readonly isSecret: boolean;
  private readonly piece: string;
  private readonly printed: Printed;
  private readonly blocks = new Map<Segment, (offset: number) => Spot | undefined>();

  constructor(steps: readonly Step[], piece: string, document: Span) {
    this.piece = piece;
    const lines = piece.slice(document.start, document.end).split('\n');
    this.isSecret = maskSecrets(lines, false) !== lines;
    this.printed = new Printed(piece, document);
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
  placeOf(segment: Segment, span: Span, source: string): Place {
    const { place, type } = segment.step;
    if (type === 'output') return place;
    const visible = [...source.slice(place.start, place.end).matchAll(/\S/g)].map(({ index }) => place.start + index);
    const last = Math.min(this.printed.positionAt(span.end), segment.end) - 1 - segment.start;
    const first = Math.min(Math.max(0, this.printed.positionAt(span.start) - segment.start), last);
    return { file: place.file, start: visible[first] ?? place.start, end: (visible[last] ?? place.start) + 1 };
  }

  /** The path to an offset within the map or list that a segment printed. */
  spotIn(segment: Segment, offset: number): Spot | undefined {
    const { start, end } = this.spanOf(segment);
    const lineStart = this.piece.lastIndexOf('\n', start) + 1;
    const spotAt = remembered(this.blocks, segment, () =>
      spotsIn(' '.repeat(start - lineStart) + this.piece.slice(start, end)),
    );
    return spotAt(offset - lineStart);
  }
}
