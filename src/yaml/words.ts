import { interned } from '../model/collections.ts';

const LONGEST_WORD = 40;
const SLOTS = 2 ** 12;
/** Interning pays only for a word that keeps coming. */
const INTERNED_FROM = 4;

/** The latest word that was seen at each hash. */
const words: string[] = Array.from({ length: SLOTS }, () => '');
const repeats = new Uint32Array(SLOTS);

/**
 * A slice of the text. Manifests say the same few hundred words over and over, so one copy of each is shared: V8 would
 * otherwise keep them all, and hash each again wherever it is a key.
 */
export function wordAt(text: string, start: number, end: number): string {
  const length = end - start;
  if (length > LONGEST_WORD) return text.slice(start, end);
  const middle = text.charCodeAt(start + (length >> 1));
  const slot = (((length * 31 + text.charCodeAt(start)) * 31 + middle) * 31 + text.charCodeAt(end - 1)) % SLOTS;
  const known = words[slot] ?? '';
  if (known.length === length && text.startsWith(known, start)) {
    if (repeats[slot] === INTERNED_FROM) words[slot] = interned(known);
    repeats[slot] = (repeats[slot] ?? 0) + 1;
    return known;
  }
  const word = text.slice(start, end);
  words[slot] = word;
  repeats[slot] = 0;
  return word;
}
