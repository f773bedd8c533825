import { eastAsianWidth } from 'get-east-asian-width';

export const PROSE_WIDTH = 80;

const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

/** How many of a terminal's cells the text fills. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) {
    if (!ZERO_WIDTH.test(character)) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  }
  return width;
}

/** Breaks between words. A word that is too long keeps a line to itself. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of text.split(/\s+/)) {
    if (line !== '' && line.length + word.length >= width) {
      lines.push(line);
      line = word;
    } else {
      line = line === '' ? word : `${line} ${word}`;
    }
  }
  return [...lines, line];
}

/** Text of paragraphs with an empty line between them, and a line break at its end. Empty ones are left out. */
export function joinParagraphs(paragraphs: readonly (readonly string[])[]): string {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

const CODES = {
  plain: '',
  strong: '1',
  faint: '2',
  error: '1;31',
  success: '1;32',
  warning: '1;33',
  frame: '34',
  notice: '1;36',
  label: '36',
} as const;

export type Style = keyof typeof CODES;

/** Makes a part of a line harmless, and then colours it. All of a user's text goes through one. */
export type Paint = (style: Style, text: string) => string;

export function painter(colour: boolean): Paint {
  return (style, text) => (colour && CODES[style] ? `\x1b[${CODES[style]}m${harmless(text)}\x1b[0m` : harmless(text));
}

// Controls, line and paragraph separators, and the marks that reverse the direction of text. A tab does no harm.
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r' };

/**
 * One line that neither a terminal nor a workflow's runner takes as a command. The runner obeys a line that starts
 * with `::`, even after white space, and `##[` anywhere. Applying it twice changes nothing more.
 */
export function harmless(line: string): string {
  return line
    .replace(UNPRINTABLE, escapeCharacter)
    .replaceAll('##[', '##\\[')
    .replace(/^(\s*)::/, '$1\\::');
}

export function harmlessLines(text: string): string {
  return text.split('\n').map(harmless).join('\n');
}

/** For Markdown and Mermaid, where an escape would show as it is written. */
export function withControlsAsSpaces(text: string): string {
  return text.replace(UNPRINTABLE, ' ').replaceAll('\t', ' ');
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function escapeCharacter(character: string): string {
  return SHORT_ESCAPES[character] ?? unicodeEscape(character);
}
