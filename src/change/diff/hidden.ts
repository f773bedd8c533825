import { remembered } from '../../model/collections.ts';

// Two noncharacters enclose the number of a stand-in.
const STAND_IN = /\ufdd0\d+\ufdd1/g;
const OPENER = '\ufdd0';
/** A shorter value turns up anywhere by chance. */
export const SHORTEST_SOUGHT = 4;
/** A shorter one counts only as a whole word. */
const SHORTEST_IN_A_WORD = 8;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** Text as a report may show it. */
export function printable(text: string): string {
  return text.includes(OPENER) ? text.replace(STAND_IN, '(hidden)') : text;
}

/**
 * Swaps secret texts for stand-ins, which are equal just where the texts are. All that compares or describes objects
 * sees only those, so it can tell that a value has changed and cannot give it away.
 */
export class StandIns {
  private readonly numbers = new Map<string, number>();
  private readonly sought: ReadonlySet<string>;
  /** The lengths of the sought values by their first characters, the longest first. */
  private readonly lengths = new Map<number, number[]>();

  constructor(sought: Iterable<string>) {
    this.sought = new Set(sought);
    for (const value of this.sought) {
      if (value.length < SHORTEST_SOUGHT) continue;
      const known = remembered(this.lengths, startOf(value, 0), (): number[] => []);
      if (!known.includes(value.length)) known.push(value.length);
    }
    for (const known of this.lengths.values()) known.sort((left, right) => right - left);
  }

  for(secret: string): string {
    return `\ufdd0${remembered(this.numbers, secret, () => this.numbers.size)}\ufdd1`;
  }

  isSought(text: string): boolean {
    return this.sought.has(text);
  }

  /** A text with a stand-in for each sought value in it. */
  within(text: string): string {
    if (this.sought.has(text)) return this.for(text);
    let [result, copied] = ['', 0];
    for (let at = 0; this.lengths.size > 0 && at + SHORTEST_SOUGHT <= text.length; at++) {
      const length = this.lengths.get(startOf(text, at))?.find((one) => this.isSoughtAt(text, at, one));
      if (length === undefined) continue;
      // Two values may overlap, and no part of either may be left.
      if (at + length > copied)
        result += text.slice(copied, Math.max(copied, at)) + this.for(text.slice(at, at + length));
      copied = Math.max(copied, at + length);
    }
    return result + text.slice(copied);
  }

  /** Takes a copy that was starred out column for column, whose stars would tell a length. */
  forStars(text: string, starred: string): string {
    if (starred === text) return text;
    return starred.replace(/\*+/g, (stars, at: number) => {
      const original = text.slice(at, at + stars.length);
      return original === stars ? stars : this.for(original);
    });
  }

  /** Joins lines, with one stand-in for each run of lines that are nothing else, since their number tells a length. */
  joined(lines: readonly string[]): string {
    return lines
      .join('\n')
      .replace(
        /^([ \t]*)\ufdd0\d+\ufdd1(?:\n[ \t]*\ufdd0\d+\ufdd1$)+/gm,
        (run, indent: string) => indent + this.for(run),
      );
  }

  private isSoughtAt(text: string, at: number, length: number): boolean {
    if (at + length > text.length || !this.sought.has(text.slice(at, at + length))) return false;
    return length >= SHORTEST_IN_A_WORD || !WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + length));
  }
}

function startOf(text: string, at: number): number {
  let hash = 0;
  for (let index = at; index < at + SHORTEST_SOUGHT; index++) hash = (hash * 127 + text.charCodeAt(index)) & 0x3fffffff;
  return hash;
}
