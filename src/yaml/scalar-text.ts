import { Fault } from './faults.ts';

// NEL, LS and PS break lines in YAML 1.1. NEL reads as a newline, and the other two stay as they are.
const HAS_BREAK = /[\n\x85\u2028\u2029]/;
const FOLDED = /(?<![ \t])[ \t]*[\n\x85\u2028\u2029][ \t\n\x85\u2028\u2029]*/g;
const ESCAPE_OR_WHITESPACE =
  /\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|[\n\x85\u2028\u2029][ \t\n\x85\u2028\u2029]*|.)|[ \t\n\x85\u2028\u2029]{2,}|[\n\x85\u2028\u2029]/gsu;
const LINE = /([^\n\x85\u2028\u2029]*)(.)/gs;

const ESCAPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    '0': '\0',
    a: '\x07',
    b: '\b',
    t: '\t',
    n: '\n',
    v: '\v',
    f: '\f',
    r: '\r',
    e: '\x1b',
    N: '\x85',
    _: '\xa0',
    L: '\u2028',
    P: '\u2029',
    ' ': ' ',
    '\t': '\t',
    '"': '"',
    "'": "'",
    '\\': '\\',
  }),
);

export function plainText(source: string): string {
  return HAS_BREAK.test(source) ? source.replace(FOLDED, fold) : source;
}

export function quotedText(source: string, offset: number): string {
  const body = source.slice(1, -1);
  if (source.startsWith("'")) return plainText(body).replaceAll("''", "'");
  if (!body.includes('\\')) return plainText(body);
  return body.replace(ESCAPE_OR_WHITESPACE, (match: string, index: number) =>
    match.startsWith('\\') ? unescaped(match.slice(1), offset + 1 + index) : fold(match),
  );
}

export function jsonText(source: string): string {
  return (source.includes('\\') ? String(JSON.parse(source)) : source.slice(1, -1)).toWellFormed();
}

/** The text of a `|` or `>` block, whose lines are each indented by `margin` or blank. */
export function blockText(header: string, body: string, margin: number): string {
  let text = '';
  let breaks = '';
  let canFold = false;
  for (const [, line = '', lineBreak = ''] of body.replaceAll('\x85', '\n').matchAll(LINE)) {
    const content = line.slice(margin);
    if (content) {
      const isProse = header.startsWith('>') && !/^[ \t]/.test(content);
      text += (canFold && isProse ? fold(breaks) : breaks) + content;
      breaks = '';
      canFold = isProse;
    }
    breaks += lineBreak;
  }
  if (header.includes('+')) return text + breaks;
  return header.includes('-') || !text ? text : text + breaks.charAt(0);
}

/** One line break becomes a space, and each further one a newline. */
function fold(whitespace: string): string {
  const breaks = breaksIn(whitespace);
  if (!breaks) return whitespace;
  return breaks.startsWith('\n') ? breaks.slice(1) || ' ' : breaks;
}

function breaksIn(whitespace: string): string {
  return whitespace.replace(/[ \t]+/g, '').replaceAll('\x85', '\n');
}

function unescaped(code: string, offset: number): string {
  if (HAS_BREAK.test(code)) return breaksIn(code).slice(1);
  if (code.length > 2) {
    const point = Number.parseInt(code.slice(1), 16);
    const isCharacter = point < 0xd800 || (point > 0xdfff && point <= 0x10ffff);
    if (!isCharacter) throw new Fault('surrogate', offset, offset + 1 + code.length);
    return String.fromCodePoint(point);
  }
  const char = ESCAPES.get(code);
  if (char === undefined) throw new Fault('escape', offset, offset + 2);
  return char;
}
