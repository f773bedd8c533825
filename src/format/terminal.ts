import { eastAsianWidth } from 'get-east-asian-width';
import { harmless } from './escape.ts';

export const PROSE_WIDTH = 80;

const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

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
  added: '32',
  removed: '31',
} as const;

export type Style = keyof typeof CODES;

/** Makes a part of a line harmless, and then colours it. All of a user's text must go through it. */
export type Paint = (style: Style, text: string) => string;

export function painter(colour: boolean): Paint {
  return (style, text) => (colour && CODES[style] ? `\x1b[${CODES[style]}m${harmless(text)}\x1b[0m` : harmless(text));
}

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
