import { Fault, MAX_DEPTH } from './faults.ts';
import { lineEnd, lineStart, skip } from './lines.ts';
import { isDocumentMarker, plainEnd, quotedEnd, scanBlockScalar, skipAfterPlain } from './scalar-ends.ts';
import { blockText, jsonText, plainText, quotedText } from './scalar-text.ts';
import type { Syntax } from './split.ts';

type Indicator = '-' | '?' | ':' | ',' | '[' | ']' | '{' | '}';
type TokenType = Indicator | 'plain' | 'quoted' | 'block' | 'alias' | 'anchor' | 'tag';

export interface Token {
  readonly type: TokenType;
  readonly start: number;
  readonly end: number;
  /** A scalar's text once quotes, escapes and folding are undone; otherwise the source. */
  readonly text: string;
  /** The offset at which its line starts. */
  readonly line: number;
  readonly inBrackets: boolean;
  /** Whether it is first on its line, where its column says which map or list it belongs to. */
  readonly isAligned: boolean;
}

const NAME = /[*&][\w-]+(?=[ \t\n?:,\]}%@`])/y;
const TAG = /!(?:<[\w;/?:@&=+$,.!~*'()[\]%-]+>|(?![\w-]+!)[\w;/?:@&=+$,.!~*'()[\]%-]*)(?=[ \t\n])/y;
const DIRECTIVE = /%(?:YAML|TAG)[ \t]/y;
const LONGEST_KEY = 1024;

/**
 * Cuts a document into tokens where kubectl's parser does. That parser follows YAML 1.1, and differs from the `yaml`
 * library's lexer on tabs, on names, and on nearly everything inside quotes and brackets.
 */
export class Tokenizer {
  /** Where the document stops, once `next` has returned nothing. kubectl ignores the rest. */
  offset = 0;
  private readonly source: string;
  private readonly syntax: Syntax;
  /** The source with every kind of line break as `\n`. */
  private readonly text: string;
  private readonly brackets: Token[] = [];
  /** The columns of the `?` keys that still wait for their colon. */
  private readonly openKeys: number[] = [];
  private line = 0;
  /** Whether the `---` that opens the document has been passed. */
  private isOpened = false;
  private previous: Token | undefined;
  /** The first token of what a colon would make a key. */
  private key: Token | undefined;
  /** Whether a key or a dash may come next. */
  private atEntry = true;
  /** The column of the latest key or dash outside brackets, and of the first. */
  private indent = -1;
  private rootIndent = -1;

  constructor(source: string, syntax: Syntax) {
    this.source = source;
    this.syntax = syntax;
    this.text = syntax === 'json' ? source : source.replace(/[\x85\u2028\u2029]/g, '\n');
    if (source.startsWith('---#')) throw new Fault('separatorComment', '---'.length);
    this.isOpened = source.startsWith('---');
    if (this.isOpened && isDocumentMarker(this.text, 0)) this.offset = lineEnd(this.text, 0);
  }

  next(): Token | undefined {
    this.skipGap();
    if (!this.previous && !this.isOpened) this.skipOpening();
    if (this.atEnd()) return undefined;
    const token = this.scan();
    if (this.isBeyondRoot(token)) return undefined;
    this.follow(token);
    this.previous = token;
    this.offset = token.end;
    return token;
  }

  /** Under a comment that ends in a lone CR, kubectl does not cut at a `---`, and its parser takes that for the opening. */
  private skipOpening(): void {
    if (!this.text.startsWith('---', this.offset) || !isDocumentMarker(this.text, this.offset)) return;
    this.isOpened = true;
    this.offset += '---'.length;
    this.skipGap();
  }

  private skipGap(): void {
    const { text, previous } = this;
    const tabsAllowedTo = previous?.type === 'plain' ? skipAfterPlain(text, this.offset, this.indent) : 0;
    for (; ; this.offset++) {
      if (text[this.offset] === '#') this.offset = lineEnd(text, this.offset);
      const char = text[this.offset];
      if (char === '\n') {
        this.line = this.offset + 1;
        if (this.brackets.length === 0) this.atEntry = true;
      } else if (char === '\t') {
        const isIndentation = this.atEntry && this.brackets.length === 0 && this.offset >= tabsAllowedTo;
        if (isIndentation) throw new Fault('tab', this.offset);
      } else if (char !== ' ') return;
    }
  }

  private atEnd(): boolean {
    const { text, offset } = this;
    if (offset < text.length && offset !== this.line) return false;
    const isDirective = skip(DIRECTIVE, text, offset) > offset;
    if (offset < text.length && !isDirective && !isDocumentMarker(text, offset)) return false;
    const open = this.brackets.at(-1);
    if (open) throw new Fault('openBracket', open.start);
    const hasBegun = this.previous !== undefined || this.isOpened;
    if (offset < text.length && !hasBegun) throw new Fault(isDirective ? 'directive' : 'endMarker', offset);
    return true;
  }

  private scan(): Token {
    const { text, offset } = this;
    const char = text.charAt(offset);
    const inBrackets = this.brackets.length > 0;
    switch (char) {
      case '[':
      case ']':
      case '{':
      case '}':
      case ',':
        return this.token(char, offset + 1);
      case '-':
      case '?':
      case ':':
        if (' \t\n'.includes(text.charAt(offset + 1)) || (inBrackets && char !== '-')) {
          return this.token(char, offset + 1);
        }
        return this.scanPlain();
      case '*':
      case '&':
        return this.scanName(char === '*' ? 'alias' : 'anchor');
      case '!':
        return this.scanTag();
      case '"':
      case "'":
        return this.scanQuoted();
      case '|':
      case '>':
        if (inBrackets) throw new Fault('reserved', offset);
        return this.scanBlock();
      case '%':
      case '@':
      case '`':
        throw new Fault('reserved', offset);
      default:
        return this.scanPlain();
    }
  }

  private scanName(type: 'alias' | 'anchor'): Token {
    const end = skip(NAME, this.text, this.offset);
    if (end === this.offset) throw new Fault('anchorName', this.offset);
    return this.token(type, end);
  }

  private scanTag(): Token {
    const end = skip(TAG, this.text, this.offset);
    const tag = this.text.slice(this.offset, end);
    if (!tag || /%(?!\p{AHex}{2})/u.test(tag)) throw new Fault('tag', this.offset);
    // The library would take a later ! for the end of a prefix. kubectl ignores such a tag, whatever its name.
    return this.token('tag', end, tag.slice(0, 2) + tag.slice(2).replaceAll('!', '_'));
  }

  private scanPlain(): Token {
    const end = plainEnd(this.text, this.offset, this.indent, this.brackets.length > 0);
    const source = this.source.slice(this.offset, end);
    if (this.syntax === 'json' && Math.abs(Number(source)) === Infinity) throw new Fault('notFinite', this.offset, end);
    return this.token('plain', end, plainText(source));
  }

  private scanQuoted(): Token {
    const { text, offset } = this;
    const end = quotedEnd(text, offset);
    const source = this.source.slice(offset, end);
    if (this.syntax === 'json') return this.token('quoted', end, jsonText(source));
    if (/\n(?:\.\.\.|---)[ \t\n]/.test(text.slice(offset, end))) throw new Fault('openQuote', offset);
    return this.token('quoted', end, quotedText(source, offset));
  }

  private scanBlock(): Token {
    const { source, offset } = this;
    const { headerEnd, bodyStart, end, margin } = scanBlockScalar(this.text, offset, this.indent);
    const text = blockText(source.slice(offset, headerEnd), source.slice(bodyStart, end), margin);
    // The last newline is left to the gap, which starts the next line.
    return this.token('block', end - 1, text);
  }

  private token(type: TokenType, end: number, text: string = this.source.slice(this.offset, end)): Token {
    const { offset: start, line } = this;
    const inBrackets = this.brackets.length > 0;
    // kubectl lets a | or > stand right under its key.
    const isExempt = inBrackets || (type === 'block' && start - line === this.indent);
    return { type, start, end, text, line, inBrackets, isAligned: !isExempt && line > (this.previous?.end ?? -1) };
  }

  /** kubectl reads one value, and never looks at what comes after it or further to the left. */
  private isBeyondRoot(token: Token): boolean {
    if (token.inBrackets || !this.previous) return false;
    if (this.rootIndent >= 0) return token.start - token.line < this.rootIndent;
    return endsValue(this.previous) && !(token.type === ':' && this.key?.line === token.line);
  }

  private follow(token: Token): void {
    if (token.type === '[' || token.type === '{') this.brackets.push(token);
    if (this.brackets.length > MAX_DEPTH + 1) throw new Fault('tooDeep', token.start);
    if (token.inBrackets) this.followInBrackets(token);
    else this.followInBlock(token);
    if (token.type === '[' || token.type === '{') this.atEntry = true;
    const lastBreak = this.text.slice(token.start, token.end).lastIndexOf('\n');
    if (lastBreak !== -1) this.line = token.start + lastBreak + 1;
  }

  private followInBrackets(token: Token): void {
    const { type } = token;
    if (type === ']' || type === '}') {
      const open = this.brackets.pop();
      if (open?.type !== (type === ']' ? '[' : '{')) throw new Fault('openBracket', open?.start ?? token.start);
      this.key = open;
    } else if (type === '-') throw new Fault('openBracket', this.brackets.at(-1)?.start ?? token.start);
    else if (type === '?' && !this.atEntry) throw new Fault('questionMark', token.start);
    else if (type === ':') this.checkKeyInBrackets(token);
    else if (this.atEntry) this.key = token;
    else if (type !== ',' && this.previous && endsValue(this.previous)) throw new Fault('inBrackets', token.start);
    this.atEntry = type === ',';
  }

  private checkKeyInBrackets(colon: Token): void {
    const { key } = this;
    if (!key || this.atEntry) throw new Fault('inBrackets', colon.start);
    if (this.syntax === 'yaml' && key.type !== '?' && !this.isShortKey(key, colon)) {
      throw new Fault(key.line === colon.line ? 'longKey' : 'inBrackets', key.start);
    }
    this.key = undefined;
  }

  private followInBlock(token: Token): void {
    const { type, start } = token;
    const { previous } = this;
    if (type === ':' && !this.atEntry) {
      this.enter(this.keyBefore(token));
      return;
    }
    if (previous && !this.atEntry && endsValue(previous)) {
      const ranOn = previous.type === 'quoted' && previous.line !== token.line;
      throw ranOn ? new Fault('openQuote', previous.start) : new Fault('afterValue', start);
    }
    if (type === ',' || type === ']' || type === '}') throw new Fault('reserved', start);
    if (type === '-' || type === '?' || type === ':') {
      if (!this.atEntry) throw new Fault(type === '-' ? 'dashInValue' : 'reserved', start);
      this.enter(token);
      return;
    }
    if (this.atEntry) this.key = token;
    this.atEntry = false;
  }

  private keyBefore(colon: Token): Token {
    const { key, previous } = this;
    if (key && this.isShortKey(key, colon)) return key;
    if (!previous || previous.line === colon.line) {
      throw key ? new Fault('longKey', key.start) : new Fault('colonInValue', colon.start);
    }
    if (previous.type === 'quoted') throw new Fault('openQuote', previous.start);
    if (key) throw new Fault('missingColon', key.start, lineEnd(this.text, key.start));
    throw new Fault('overIndented', skip(/[ \t]*/y, this.text, lineStart(this.text, colon.start)), colon.start);
  }

  private isShortKey(key: Token, colon: Token): boolean {
    if (key.line !== colon.line) return false;
    return colon.start - key.start <= LONGEST_KEY || [...this.text.slice(key.start, colon.start)].length <= LONGEST_KEY;
  }

  /** An entry of a map or a list begins at this token. */
  private enter(token: Token): void {
    this.indent = token.start - token.line;
    if (this.rootIndent < 0) this.rootIndent = this.indent;
    this.key = undefined;
    let closed: number | undefined;
    while ((this.openKeys.at(-1) ?? -1) >= this.indent) closed = this.openKeys.pop();
    if (token.type === ':' && closed !== this.indent) throw new Fault('missingKey', token.start);
    if (token.type === '?') this.openKeys.push(this.indent);
  }
}

export function isScalar({ type }: Token): boolean {
  return type === 'plain' || type === 'quoted' || type === 'block';
}

function endsValue(token: Token): boolean {
  return isScalar(token) || token.type === 'alias' || token.type === ']' || token.type === '}';
}
