import { harmless } from './harmless.ts';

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
