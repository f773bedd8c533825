import { parseJson } from '../model/json.ts';
import type { Span } from '../model/resource.ts';
import { Fault } from './faults.ts';
import { lineEnd, skip, withPlainBreaks } from './lines.ts';
import { holdsObject } from './lost-objects.ts';

export type Syntax = 'yaml' | 'json';

/** The part of a file that kubectl reads as one document. */
export interface Piece {
  readonly span: Span;
  readonly syntax: Syntax;
  /** Where kubectl's parser starts: at the `---` line above the span, if no text at all came before that line. */
  readonly from: number;
  /** Why kubectl does not get as far as parsing it. */
  readonly fault?: Fault;
  /** It follows a `--- # comment` with no LF between them, so kubectl drops it as part of that comment. */
  readonly isDropped?: boolean;
}

/** kubectl looks this far for the `{` that makes a file a JSON stream. */
const JSON_LOOKAHEAD = 4096;
const OPENS_AS_JSON = /^\p{White_Space}*\{/u;
const JSON_SPACE = /[ \t\r\n]*/y;
const SEPARATOR = /^---\p{White_Space}*(?:#|$)/u;
const REST_OF_LINE = /[ \t\r]*\n?/y;

/** A file that opens with `{` is read as JSON objects, and as YAML from where that fails, unless two were read. */
export function splitDocuments(text: string): Piece[] {
  if (!OPENS_AS_JSON.test(text.slice(0, JSON_LOOKAHEAD))) return splitYaml(text, 0);
  const objects = leadingJson(text);
  const end = objects.at(-1)?.span.end ?? 0;
  const next = skip(JSON_SPACE, text, end);
  if (next === text.length) return objects;
  const rest = splitYaml(text, skip(REST_OF_LINE, text, end));
  if (objects.length < 2) return [...objects, ...rest];
  const later = rest.filter(({ span }) => span.start > next);
  const span = { start: next, end: later[0]?.span.start ?? text.length };
  return [...objects, { span, syntax: 'json', from: next, fault: new Fault('afterJson', next) }, ...later];
}

export function isJson(text: string): boolean {
  return parseJson(text) !== undefined;
}

function leadingJson(text: string): Piece[] {
  const pieces: Piece[] = [];
  for (let start = skip(JSON_SPACE, text, 0); ; ) {
    const end = jsonEnd(text, start);
    if (!isJson(text.slice(start, end))) return pieces;
    pieces.push({ span: { start, end }, syntax: 'json', from: start });
    start = skip(JSON_SPACE, text, end);
  }
}

/** Where the brackets that open at `start` balance, which is all that `JSON.parse` cannot tell. */
function jsonEnd(text: string, start: number): number {
  if (text.startsWith('null', start)) return start + 'null'.length;
  if (text[start] !== '{' && text[start] !== '[') return start;
  let depth = 0;
  let inString = false;
  for (let offset = start; offset < text.length; offset++) {
    const char = text[offset];
    if (char === '"') inString = !inString;
    else if (inString) offset += char === '\\' ? 1 : 0;
    else if (char === '{' || char === '[') depth++;
    else if ((char === '}' || char === ']') && --depth === 0) return offset + 1;
  }
  return start;
}

/** kubectl cuts at every line that starts with `---`, whatever YAML would make of that line. */
function splitYaml(text: string, offset: number): Piece[] {
  const pieces: Piece[] = [];
  let from = offset;
  let start = offset;
  let fault: Fault | undefined;
  for (const separator of separators(text, offset)) {
    const isFirst = separator === from;
    if (!isFirst) pieces.push({ span: { start, end: separator }, syntax: 'yaml', from, fault });
    const end = lineEnd(text, separator);
    const line = text.slice(separator, end + 1);
    const [shown = ''] = withPlainBreaks(line).split('\n', 1);
    const isValid = SEPARATOR.test(line);
    const cause = SEPARATOR.test(shown) ? 'separatorBreak' : 'separator';
    fault = isValid ? undefined : new Fault(cause, separator, separator + '---'.length);
    const rest = { start: Math.min(separator + shown.length + 1, text.length), end };
    if (isValid && !isFirst && holdsObject(text.slice(rest.start, rest.end)))
      pieces.push({ span: rest, syntax: 'yaml', from: rest.start, isDropped: true });
    if (!isValid) start = separator;
    else start = isFirst ? rest.start : Math.min(end + 1, text.length);
    from = isFirst ? separator : start;
  }
  pieces.push({ span: { start, end: text.length }, syntax: 'yaml', from, fault });
  return pieces;
}

function* separators(text: string, offset: number): Generator<number> {
  if (text.startsWith('---', offset)) yield offset;
  for (let at = text.indexOf('\n---', offset); at !== -1; at = text.indexOf('\n---', at + 1)) yield at + 1;
}
