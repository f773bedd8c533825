import { braceExpand } from 'minimatch';

const MOST_ALTERNATIVES = 1000;
const TOKEN = /\*{2,}|\\.|\[[^\]]+\]|./gsu;

/**
 * Argo CD's globs. A `*` matches any character but the separator, and `**` matches that too, wherever it stands.
 * All positions are tried at once, so no pattern makes it backtrack.
 */
export function matchesArgoGlob(pattern: string, text: string, separator: string = ''): boolean {
  const letters = [...text];
  return braceExpand(pattern, { braceExpandMax: MOST_ALTERNATIVES }).some((alternative) => {
    let reached = [true, ...letters.map(() => false)];
    for (const token of alternative.match(TOKEN) ?? []) {
      const isStar = token.startsWith('*');
      const next = [isStar && reached[0] === true];
      for (const [index, letter] of letters.entries()) {
        const fits = takes(token, letter, separator);
        next.push(Boolean(isStar ? reached[index + 1] || (next[index] && fits) : reached[index] && fits));
      }
      reached = next;
    }
    return reached.at(-1);
  });
}

function takes(token: string, letter: string, separator: string): boolean {
  if (token.startsWith('**')) return true;
  if (token === '*' || token === '?') return letter !== separator;
  if (!token.startsWith('[') || token === '[') return letter === token.replace(/^\\/, '');
  const isNegated = /^\[[!^]/.test(token);
  const ranges = [...token.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)];
  return ranges.some(([, low = '', high = low]) => low <= letter && letter <= high) !== isNegated;
}
