// Controls, line and paragraph separators, and the marks that reverse the direction of text. A tab does no harm.
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r' };

/**
 * One line that neither a terminal nor a workflow's runner takes as a command. The runner obeys a line that starts
 * with `::`, even after white space, and `##[` anywhere. Applying it twice changes nothing more.
 */
export function harmless(line: string): string {
  return line
    .replace(UNPRINTABLE, (character) => SHORT_ESCAPES[character] ?? unicodeEscape(character))
    .replaceAll('##[', '##\\[')
    .replace(/^(\s*)::/, '$1\\::');
}

export function harmlessLines(text: string): string {
  return text.split('\n').map(harmless).join('\n');
}

/** Markdown and Mermaid get spaces, because an escape would show as it is written. */
export function withControlsAsSpaces(text: string): string {
  return text.replace(UNPRINTABLE, ' ').replaceAll('\t', ' ');
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
