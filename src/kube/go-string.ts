import { FaultInText } from '../model/text-fault.ts';
import { quote } from '../model/wording.ts';

/** A literal in any of Go's three quotes, as the source of a regular expression. */
export const GO_STRING: string = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`/.source;

const ESCAPE = /\\(?:([0-3][0-7]{2})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|(.))/gsu;
const CONTROLS: ReadonlyMap<string, string> = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\' }),
);

/** What a literal stands for. It throws at an escape that Go does not know, and `offset` is where the literal starts. */
export function unquoteGo(literal: string, offset: number): string {
  const [mark, inner] = [literal.charAt(0), literal.slice(1, -1)];
  if (mark === '`') return inner;
  let text = '';
  let done = 0;
  for (const { 0: written, 1: octal, 2: hex, 3: letter = '', index } of inner.matchAll(ESCAPE)) {
    const code = octal ? Number.parseInt(octal, 8) : Number.parseInt(hex?.slice(1) ?? '', 16);
    const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    const meant = isCharacter ? String.fromCodePoint(code) : letter === mark ? mark : CONTROLS.get(letter);
    if (meant === undefined) {
      const start = offset + 1 + index;
      throw new FaultInText(
        { start, end: start + written.length },
        `${quote(written.slice(1))} after a backslash is not an escape that a string may have`,
        'Double the backslash, or put the string in backticks.',
      );
    }
    text += inner.slice(done, index) + meant;
    done = index + written.length;
  }
  return text + inner.slice(done);
}
