import { withControlsAsSpaces } from './harmless.ts';

const LONGEST_LINE = 44;

/**
 * One line of a quoted Mermaid label that shows as that very text, cut short if long. Mermaid reads labels as Markdown
 * and HTML, and finds `direction TB` even inside quotes, so all that could mean something becomes a character code.
 * It finds `$$` formulas and `fa:fa-` icons after decoding those, so a space of no width parts them.
 */
export function mermaidText(text: string): string {
  const characters = [...text.slice(0, 4 * LONGEST_LINE).toWellFormed()];
  const clipped = characters.length > LONGEST_LINE ? [...characters.slice(0, LONGEST_LINE - 1), '…'] : characters;
  return withControlsAsSpaces(clipped.join(''))
    .replace(/\$(?=\$)|:(?=fa-)/g, '$&\u200b')
    .replace(/[^a-z\d ,./×…-]|^[^a-z\d]|(?<=^\d+|www)\.|(?<=direction) /giu, (each) => `#${each.codePointAt(0)};`);
}

/** Lines that have been through `mermaidText`. Mermaid refuses an empty label. */
export function mermaidLabel(lines: readonly string[]): string {
  return `"${lines.join('<br>') || ' '}"`;
}
