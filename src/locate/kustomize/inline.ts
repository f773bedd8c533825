import type { Span } from '../../model/resource.ts';
import { lineEnd } from '../../yaml/lines.ts';

const ESCAPE = /\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|.)/suy;
const ESCAPED_SPACE = /^\\[ntr\s]/;

/**
 * The way from offsets in a string to those of the scalar that spells it. In every style of scalar, indentation and
 * folding change only white space, so the other characters pair up in order.
 */
export function offsetsWithin(source: string, scalar: Span, text: string): (span: Span) => Span {
  const written = visibleOffsets(source, scalar);
  const offsets = new Uint32Array(text.length + 1);
  let next = 0;
  for (let index = 0; index <= text.length; index++) {
    offsets[index] = written[next] ?? written.at(-1) ?? scalar.start;
    if (/\S/.test(text.charAt(index))) next++;
  }
  return ({ start, end }) => {
    const from = offsets[start] ?? scalar.start;
    return { start: from, end: end > start ? (offsets[end - 1] ?? from) + 1 : from };
  };
}

function visibleOffsets(source: string, { start, end }: Span): number[] {
  const style = source.charAt(start);
  const isQuoted = style === '"' || style === "'";
  const from = style === '|' || style === '>' ? lineEnd(source, start) : start + Number(isQuoted);
  const offsets: number[] = [];
  for (let offset = from; offset < end; ) {
    ESCAPE.lastIndex = offset;
    const escaped = style === '"' ? ESCAPE.exec(source)?.[0] : undefined;
    const unit = escaped ?? (style === "'" && source.startsWith("''", offset) ? "''" : source.charAt(offset));
    if (/\S/.test(unit) && !ESCAPED_SPACE.test(unit)) offsets.push(offset);
    offset += unit.length;
  }
  return offsets;
}
