import { readDocument } from './document.ts';
import { Fault } from './faults.ts';
import { lineEnd, lineStart, normalise } from './lines.ts';
import { type Token, Tokenizer } from './tokens.ts';

// Web pages, chat programs and word processors put these where a space was typed. To YAML they are letters.
const SPACE_LIKE = '\\xa0\\u1680\\u2000-\\u200a\\u202f\\u205f\\u3000';
const ZERO_WIDTH = '\\xad\\u180e\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2064\\u2066-\\u2069\\ufeff';
const INVISIBLE = `[${SPACE_LIKE}${ZERO_WIDTH}]`;

const ANY = new RegExp(INVISIBLE);
const BEYOND_LATIN_1 = /[\u0100-\uffff]/;
const SPACES = new RegExp(`[${SPACE_LIKE}]`, 'g');
const MARKS = new RegExp(`[${ZERO_WIDTH}]`, 'g');
const RUN = new RegExp(`${INVISIBLE}(?: *${INVISIBLE})*`, 'g');
const BEFORE_VALUE = new RegExp(`^(?=${INVISIBLE})`);
const BEFORE_ENTRY = new RegExp(`^(?:-|---|[\\w./-]+:)?(?=${INVISIBLE})`);

const NAMES: Readonly<Record<string, string>> = {
  '\xa0': 'a no-break space',
  '\u202f': 'a narrow no-break space',
  '\u3000': 'an ideographic space',
  '\u200b': 'a zero-width space',
  '\ufeff': 'a byte order mark',
};

/** Text as it looks in an editor. */
export function asDisplayed(text: string): string {
  return ANY.test(text) ? text.replace(SPACES, ' ').replace(MARKS, '') : text;
}

/** `a no-break space (U+00A0)`. */
export function describeInvisible(character: string): string {
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return `${NAMES[character] ?? 'an invisible character'} (U+${code})`;
}

/**
 * The offsets of the invisible characters that stand as indentation, or after a key's colon or an item's dash. One
 * between quotes, in a block of text, in a comment or further into a value is the author's own.
 */
export function misplacedInvisibles(original: string): number[] {
  if (!hasInvisible(original)) return [];
  const { text, toOriginal } = normalise(original);
  const tokenizer = new Tokenizer(text, 'yaml');
  const offsets: number[] = [];
  let previous: Token | undefined;
  try {
    for (let token = tokenizer.next(); token; token = tokenizer.next()) {
      const isValue = previous?.type === ':' && previous.line === token.line;
      const lead = token.type === 'plain' && (isValue ? BEFORE_VALUE : BEFORE_ENTRY).exec(token.text);
      if (lead) offsets.push(token.start + lead[0].length);
      previous = token;
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
  }
  return offsets.map((start) => toOriginal({ start, end: start }).start);
}

/** These three searches take next to no time in a text of Latin-1, which nearly every document is. */
function hasInvisible(text: string): boolean {
  return text.includes('\xa0') || text.includes('\xad') || (BEYOND_LATIN_1.test(text) && ANY.test(text));
}

/** The offset of the invisible character behind a syntax error, if spaces in place of such characters get past it. */
export function invisibleCause(original: string, fault: Fault): number | undefined {
  if (!ANY.test(original) || fault.cause === 'separatorComment' || fault.cause === 'tooLarge') return undefined;
  const [start, end] = [lineStart(original, fault.span.start), lineEnd(original, fault.span.start)];
  const misplaced = misplacedInvisibles(original).filter((offset) => offset < end);
  const onLine = Array.from(original.slice(start, end).matchAll(RUN), ({ index }) => start + index);
  // The fault's own line goes first, since a character further up may be harmless.
  const own = misplaced.filter((offset) => offset >= start);
  for (const suspects of [own, misplaced, onLine]) {
    const [first] = suspects;
    if (first === undefined) continue;
    const next = readDocument(withSpacesAt(original, new Set(suspects)), 'yaml');
    if (!(next instanceof Fault) || (next.span.start > first && next.span.start !== fault.span.start)) return first;
  }
  return undefined;
}

function withSpacesAt(text: string, offsets: ReadonlySet<number>): string {
  return text.replace(RUN, (run: string, offset: number) => (offsets.has(offset) ? ' '.repeat(run.length) : run));
}
