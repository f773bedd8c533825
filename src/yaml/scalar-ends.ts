import { Fault } from './faults.ts';
import { lineEnd, lineStart, skip } from './lines.ts';

// In this file the text ends in a newline, and `indent` is the column of the enclosing key or dash, or -1.

const SPACES = / */y;
const BLANKS = /[ \t]*/y;
const WHITESPACE = /[ \t\n]*/y;
const PLAIN_STOP = /:[ \t\n]|[ \t]#|\n/g;
const PLAIN_STOP_IN_BRACKETS = /:[ \t\n]|[ \t]#|[\n,?[\]{}]/g;
const DOCUMENT_MARKER = /(?<=^|\n)(?:\.\.\.|---)(?=[ \t\n])/y;
const BLOCK_HEADER = /[|>](?:[1-9][+-]?|[+-][1-9]?)?/y;

export function isDocumentMarker(text: string, offset: number): boolean {
  return skip(DOCUMENT_MARKER, text, offset) > offset;
}

export function quotedEnd(text: string, start: number): number {
  const quote = text[start];
  for (let offset = start + 1; offset < text.length; offset++) {
    const char = text[offset];
    if (quote === '"' ? char === '\\' : char === "'" && text[offset + 1] === "'") offset++;
    else if (char === quote) return offset + 1;
  }
  throw new Fault('openQuote', start);
}

/** An unquoted value goes on over the lines that are indented further than its key, and in brackets over any. */
export function plainEnd(text: string, start: number, indent: number, inBrackets: boolean): number {
  const stops = inBrackets ? PLAIN_STOP_IN_BRACKETS : PLAIN_STOP;
  let end = start;
  for (let from = start; ; ) {
    stops.lastIndex = from;
    const stop = stops.exec(text)?.index ?? text.length;
    if (stop === from) return end;
    end = stop;
    while (text[end - 1] === ' ' || text[end - 1] === '\t') end--;
    if (text[stop] !== '\n') return end;
    from = skipAfterPlain(text, stop, indent);
    if (text[from] === '#' || isDocumentMarker(text, from)) return end;
    if (!inBrackets && from - lineStart(text, from) <= indent) return end;
  }
}

/** In the white space after an unquoted value, a tab may stand anywhere beyond the key's column. */
export function skipAfterPlain(text: string, offset: number, indent: number): number {
  const end = skip(WHITESPACE, text, offset);
  let line = -1;
  for (let at = offset; at < end; at++) {
    if (text[at] === '\n') line = at + 1;
    else if (text[at] === '\t' && line !== -1 && at - line <= indent) throw new Fault('tab', at);
  }
  return end;
}

export interface BlockScalar {
  readonly headerEnd: number;
  readonly bodyStart: number;
  readonly end: number;
  /** How many spaces of each line are not part of the text. */
  readonly margin: number;
}

export function scanBlockScalar(text: string, start: number, indent: number): BlockScalar {
  const headerEnd = skip(BLOCK_HEADER, text, start);
  const trailing = skip(BLANKS, text, headerEnd);
  if (text[trailing] !== '\n' && text[trailing] !== '#') throw new Fault('blockHeader', start);
  const bodyStart = lineEnd(text, trailing) + 1;
  const stated = Number(text.slice(start, headerEnd).replace(/\D/g, ''));
  const margin = stated ? Math.max(indent, 0) + stated : Math.max(detectMargin(text, bodyStart), indent + 1, 1);
  let end = bodyStart;
  while (end < text.length) {
    const content = skip(SPACES, text, end);
    if (content - end < margin && text[content] !== '\n') break;
    end = lineEnd(text, content) + 1;
  }
  return { headerEnd, bodyStart, end, margin };
}

/** The deepest indentation among the first line of text and the blank lines before it. */
function detectMargin(text: string, bodyStart: number): number {
  let margin = 0;
  for (let line = bodyStart; ; ) {
    const content = skip(SPACES, text, line);
    if (text[content] === '\t') throw new Fault('tab', content);
    margin = Math.max(margin, content - line);
    if (text[content] !== '\n') return margin;
    line = content + 1;
  }
}
