import { lineEnd } from './lines.ts';
import type { Syntax } from './split.ts';

const TAB = 9;
const NEWLINE = 10;
const SPACE = 32;
const HASH = 35;
const DASH = 45;
const COLON = 58;

/** Moves through normalised text a character at a time, which makes no garbage. */
export class Cursor {
  /** The start of the next token, or the end of the text. */
  offset = 0;
  /** The offset at which that token's line starts. */
  line = 0;
  /** That token's column; -1 at the end. */
  column = 0;
  /** That token's first character; -1 at the end. */
  code = 0;
  private readonly text: string;
  private readonly skipsTabs: boolean;

  constructor(text: string, syntax: Syntax) {
    this.text = text;
    this.skipsTabs = syntax === 'json';
  }

  /** Goes to the first token from an offset on. YAML has many rules for tabs, so there a tab counts as a token. */
  advance(from: number): void {
    const { text } = this;
    let offset = from;
    let code = -1;
    for (; offset < text.length; offset++) {
      code = text.charCodeAt(offset);
      if (code === SPACE) continue;
      if (code === NEWLINE) this.line = offset + 1;
      else if (code === HASH) offset = lineEnd(text, offset) - 1;
      else if (code !== TAB || !this.skipsTabs) break;
    }
    this.offset = offset;
    this.code = offset < text.length ? code : -1;
    this.column = offset < text.length ? offset - this.line : -1;
  }

  atDash(): boolean {
    return this.code === DASH && isBlank(this.text.charCodeAt(this.offset + 1));
  }

  /** Whether a key's colon is at an offset. */
  isColon(offset: number): boolean {
    return this.text.charCodeAt(offset) === COLON && isBlank(this.text.charCodeAt(offset + 1));
  }

  /** Where unquoted text stops on this line: at a key's colon, a comment or the newline. */
  plainStop(): number {
    const { text } = this;
    for (let offset = this.offset; ; offset++) {
      const code = text.charCodeAt(offset);
      if (code > COLON) continue;
      if (code === NEWLINE || (code === COLON && isBlank(text.charCodeAt(offset + 1)))) return offset;
      if (code === HASH && isBlank(text.charCodeAt(offset - 1))) return offset;
    }
  }

  /** An offset, moved back over the blanks before it. */
  trimmed(stop: number): number {
    let end = stop;
    while (isBlank(this.text.charCodeAt(end - 1))) end--;
    return end;
  }
}

function isBlank(code: number): boolean {
  return code === SPACE || code === NEWLINE || code === TAB;
}
