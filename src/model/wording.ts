const LONGEST_QUOTED = 80;

/** A user's text inside a message: in quotes, on one line, and cut short if long. */
export function quote(text: string): string {
  return JSON.stringify(cutShort(text, LONGEST_QUOTED));
}

/** At most `longest` code units, with an ellipsis for the rest. */
export function cutShort(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;
}

/** `1 file`, `2 files`. */
export function count(amount: number, noun: string, plural: string = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** `a, b or c`. */
export function listOf(words: readonly string[], conjunction: 'and' | 'or'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}

/** `a, b and 3 more`: it names at most `most` of them. */
export function someOf(words: readonly string[], most: number): string {
  return listOf(words.length > most ? [...words.slice(0, most), `${words.length - most} more`] : words, 'and');
}

/** Orders by code unit, so that no output depends on the machine's locale. */
export function compareText(left: string, right: string): number {
  if (left === right) return 0;
  return left < right ? -1 : 1;
}
