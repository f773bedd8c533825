import type { CST, ParsedNode, YAMLError } from 'yaml';
import { Fault, type FaultName, MAX_DEPTH, MAX_TOKENS } from './faults.ts';
import library from './library.cjs';
import type { AliasNode, ListNode, MapNode, Node, Tree } from './nodes.ts';
import type { Syntax } from './split.ts';
import { isScalar, type Token, Tokenizer } from './tokens.ts';

/** The library's own check for duplicate keys is quadratic, and its schemas are not kubectl's. */
const OPTIONS = { schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false, strict: false } as const;

/** Parses any normalised text, or throws a `Fault`. */
export function parseFully(text: string, syntax: Syntax): Tree {
  if (text.length > MAX_TOKENS) checkSize(new Tokenizer(text, syntax));
  const { Composer } = library();
  const tokenizer = new Tokenizer(text, syntax);
  const tokens = new Map<number, Token>();
  const [document, extra] = new Composer(OPTIONS).compose(parse(tokenizer, tokens), true);
  const error = document?.errors[0];
  if (error) throw toFault(error, text, tokens);
  if (extra) throw new Fault('indentation', extra.range[0]);
  const root = new TreeBuilder(tokens).build(document?.contents ?? null, 0);
  // The library leaves out, with no error, a value that follows a `?` key and has no colon.
  const stray = [...tokens.values()].find((token) => isScalar(token) || token.type === 'alias');
  if (stray) throw new Fault('indentation', stray.start, stray.end);
  return { root, end: tokenizer.offset };
}

/** Goes on to the end, so that most faults are still reported on their own line. */
function checkSize(tokenizer: Tokenizer): void {
  const first = tokenizer.next();
  let count = 1;
  while (tokenizer.next()) count++;
  if (first && count > MAX_TOKENS) throw new Fault('tooLarge', first.start, first.end);
}

/** The library's parser is given each token at its offset, without the comments, and finds the structure. */
function* parse(tokenizer: Tokenizer, tokens: Map<number, Token>): Generator<CST.Token> {
  const { CST, Parser } = library();
  const parser = new Parser();
  yield* parser.next(CST.DOCUMENT);
  let previous: Token | undefined;
  for (let token = tokenizer.next(); token; token = tokenizer.next()) {
    tokens.set(token.start, token);
    for (const lexeme of lexemesBefore(token, previous)) yield* parser.next(lexeme);
    parser.offset = token.start;
    if (isScalar(token)) yield* parser.next(CST.SCALAR);
    yield* parser.next(isScalar(token) ? 'x'.repeat(token.end - token.start) : token.text);
    if (parser.stack.length > MAX_DEPTH + 2) throw new Fault('tooDeep', token.start);
    previous = token;
  }
  yield* parser.end();
}

function lexemesBefore({ type, start, line, isAligned }: Token, previous: Token | undefined): string[] {
  if (isAligned) return start > line ? ['\n', ' '.repeat(start - line)] : ['\n'];
  const endsEmptyValue = (type === ',' || type === ':') && (previous?.type === 'anchor' || previous?.type === 'tag');
  if (endsEmptyValue) return [library().CST.SCALAR, ''];
  return [' '.repeat(Math.max(1, start - (previous?.end ?? 0)))];
}

function toFault(error: YAMLError, text: string, tokens: ReadonlyMap<number, Token>): Fault {
  // The library often points at the end of the last good line.
  const token = [...tokens.values()].find(({ start }) => start >= error.pos[0]);
  if (!token) return new Fault('indentation', Math.min(error.pos[0], text.length - 1));
  return new Fault(causeOf(error, token), token.start, token.end);
}

function causeOf({ code, message }: YAMLError, token: Token): FaultName {
  if (code === 'MULTIPLE_ANCHORS' || code === 'MULTIPLE_TAGS' || code === 'ALIAS_PROPS') return 'properties';
  if (code === 'TAG_RESOLVE_FAILED') return 'tag';
  if (token.inBrackets) return 'inBrackets';
  return message.startsWith('Implicit map keys') ? 'missingColon' : 'indentation';
}

/** Takes each scalar and alias out of `tokens` as it finds its place. */
class TreeBuilder {
  private readonly tokens: Map<number, Token>;
  private readonly anchors = new Map<string, AliasNode['target']>();

  constructor(tokens: Map<number, Token>) {
    this.tokens = tokens;
  }

  /** `offset` is where the node would be, if nothing is written there. */
  build(parsed: ParsedNode | null, offset: number): Node {
    if (!parsed) return { type: 'scalar', start: offset, end: offset, text: '', isPlain: true, tag: undefined };
    const { isAlias, isMap, isSeq } = library();
    const [start, end] = parsed.range;
    if (isAlias(parsed)) {
      const target = this.anchors.get(parsed.source);
      if (!target) throw new Fault('unknownAnchor', start, end);
      this.tokens.delete(start);
      return { type: 'alias', start, end, target };
    }
    if (isMap(parsed)) {
      const map = this.anchored<MapNode>(parsed, { type: 'map', start, end, entries: [] });
      for (const pair of parsed.items) {
        const key = this.build(pair.key, start);
        map.entries.push({ key, value: this.build(pair.value, key.end) });
      }
      return parsed.flow ? map : endingWith(map, map.entries.at(-1)?.value);
    }
    if (isSeq(parsed)) {
      const list = this.anchored<ListNode>(parsed, { type: 'list', start, end, items: [] });
      for (const item of parsed.items) list.items.push(this.build(item, start));
      return parsed.flow ? list : endingWith(list, list.items.at(-1));
    }
    const token = end > start ? this.tokens.get(start) : undefined;
    if (token) this.tokens.delete(start);
    const isPlain = !token || token.type === 'plain';
    return this.anchored(parsed, { type: 'scalar', start, end, text: token?.text ?? '', isPlain, tag: parsed.tag });
  }

  private anchored<N extends AliasNode['target']>({ anchor }: ParsedNode, node: N): N {
    if (anchor) this.anchors.set(anchor, node);
    return node;
  }
}

/** The library lets a block map or list run on over the white space after it. */
function endingWith(collection: Node, last: Node | undefined): Node {
  return last ? Object.assign(collection, { end: last.end }) : collection;
}
