import { quote } from '../model/wording.ts';
import { constantOf, takesSign } from './syntax/literals.ts';
import { recogniseMacro } from './syntax/macros.ts';
import { ParseFailure, type Token, tokenize } from './syntax/tokens.ts';
import { childrenOf, dottedName, type Element, type Expression } from './syntax/tree.ts';

export interface SyntaxFault {
  /** What is wrong, with no capital and no full stop. */
  readonly fault: string;
  /** Where in the text, in UTF-16 units. */
  readonly offset: number;
}

/** The server's limits. They also bound the recursion of everything that walks a tree. */
const MOST_CHARACTERS = 100_000;
const DEEPEST = 250;

/** From the loosest to the tightest. */
const BINARY_OPERATORS: readonly (readonly string[])[] = [
  ['==', '!=', '<', '<=', '>', '>=', 'in'],
  ['+', '-'],
  ['*', '/', '%'],
];

/** These can name neither a variable nor a field. */
export const KEYWORDS: readonly string[] = ['true', 'false', 'null', 'in'];
/** These can name a field, but no variable or function. */
export const RESERVED_WORDS: readonly string[] =
  'as break const continue else for function if import let loop namespace package return var void while'.split(' ');

/** Accepts what the API server's parser accepts. */
export function parseExpression(text: string): Expression | SyntaxFault {
  if (text.length > MOST_CHARACTERS && [...text].length > MOST_CHARACTERS) {
    return { fault: `it is longer than ${MOST_CHARACTERS} characters`, offset: 0 };
  }
  try {
    const tree = new Parser(text).whole();
    checkDepth(tree, 0);
    return tree;
  } catch (error) {
    if (!(error instanceof ParseFailure)) throw error;
    return { fault: error.message, offset: error.offset };
  }
}

function checkDepth(expression: Expression, above: number): void {
  const depth = above + (addsDepth(expression) ? 1 : 0);
  if (depth > DEEPEST) throw tooDeep(expression.offset);
  for (const child of childrenOf(expression)) checkDepth(child, depth);
}

/** Brackets are counted apart, while parsing. */
function addsDepth(expression: Expression): boolean {
  if (expression.node !== 'call') return ['select', 'has', 'index', 'conditional', 'macro'].includes(expression.node);
  const { target, name, args } = expression;
  return target !== undefined || (args.length === 2 && BINARY_OPERATORS.flat().includes(name));
}

function tooDeep(offset: number): ParseFailure {
  return new ParseFailure(`it is nested more than ${DEEPEST} levels deep`, offset);
}

class Parser {
  private readonly tokens: readonly Token[];
  private readonly end: Token;
  private position = 0;
  private nesting = 0;

  constructor(text: string) {
    this.tokens = tokenize(text);
    this.end = { type: 'end', text: '', offset: text.length };
  }

  whole(): Expression {
    const tree = this.expression();
    if (this.peek() !== this.end) throw this.unexpected('an operator');
    return tree;
  }

  private expression(): Expression {
    if (++this.nesting > DEEPEST) throw tooDeep(this.peek().offset);
    let tree = this.logic('||');
    const { offset } = this.peek();
    if (this.accept('?')) {
      const whenTrue = this.logic('||');
      this.expect(':');
      tree = { node: 'conditional', condition: tree, whenTrue, whenFalse: this.expression(), offset };
    }
    this.nesting--;
    return tree;
  }

  private logic(operator: '&&' | '||'): Expression {
    const operand = (): Expression => (operator === '||' ? this.logic('&&') : this.binary(0));
    const first = operand();
    const { offset } = this.peek();
    const operands = [first];
    while (this.accept(operator)) operands.push(operand());
    return operands.length === 1 ? first : { node: 'logic', operator, operands, offset };
  }

  private binary(level: number): Expression {
    const operators = BINARY_OPERATORS[level];
    if (!operators) return this.unary();
    let tree = this.binary(level + 1);
    while (operators.includes(this.peek().text)) {
      const { text: name, offset } = this.take();
      tree = { node: 'call', name, args: [tree, this.binary(level + 1)], offset };
    }
    return tree;
  }

  private unary(): Expression {
    const { text: name, offset } = this.peek();
    let repeats = 0;
    if (name === '!' || (name === '-' && !takesSign(this.peek(1)))) {
      while (this.accept(name)) repeats++;
    }
    const operand = this.member();
    return repeats % 2 === 0 ? operand : { node: 'call', name, args: [operand], offset };
  }

  private member(): Expression {
    const startsWithName = this.peek().text !== '(';
    let tree = this.primary();
    for (let length = 0; length <= DEEPEST; length++) {
      const { text, offset } = this.peek();
      const typeName = text === '{' && startsWithName ? dottedName(tree) : undefined;
      if (typeName) tree = this.message(typeName, offset);
      else if (this.accept('.')) tree = this.selection(tree);
      else if (this.accept('[')) tree = this.index(tree, offset);
      else return tree;
    }
    throw tooDeep(tree.offset);
  }

  private selection(operand: Expression): Expression {
    const optional = this.accept('?');
    const { text: name, offset } = this.name();
    if (optional || !this.accept('(')) return { node: 'select', operand, field: name, optional, offset };
    return recogniseMacro({ node: 'call', name, target: operand, args: this.arguments(), offset });
  }

  private index(operand: Expression, offset: number): Expression {
    const { optional, value: key } = this.element();
    this.expect(']');
    return { node: 'index', operand, key, optional, offset };
  }

  private primary(): Expression {
    const { offset } = this.peek();
    const isNegative = takesSign(this.peek(1)) && this.accept('-');
    const constant = constantOf(this.peek(), isNegative);
    if (constant) {
      this.take();
      return { node: 'literal', ...constant, offset };
    }
    if (this.accept('[')) return { node: 'list', items: this.sequence(']', () => this.element()), offset };
    if (this.accept('{')) return { node: 'map', entries: this.sequence('}', () => this.entry()), offset };
    if (!this.accept('(')) return this.reference();
    const inner = this.expression();
    this.expect(')');
    return inner;
  }

  private reference(): Expression {
    this.accept('.');
    const { text: name, offset } = this.name('a value');
    if (RESERVED_WORDS.includes(name)) throw new ParseFailure(`${quote(name)} is a reserved word`, offset);
    if (!this.accept('(')) return { node: 'identifier', name, offset };
    return recogniseMacro({ node: 'call', name, args: this.arguments(), offset });
  }

  private message(typeName: string, offset: number): Expression {
    this.expect('{');
    const fields = this.sequence('}', () => {
      const optional = this.accept('?');
      const { text: name } = this.name();
      this.expect(':');
      return { name, optional, value: this.expression() };
    });
    return { node: 'message', name: typeName, fields, offset };
  }

  private element(): Element {
    return { optional: this.accept('?'), value: this.expression() };
  }

  private entry(): Element & { readonly key: Expression } {
    const { optional, value: key } = this.element();
    this.expect(':');
    return { key, optional, value: this.expression() };
  }

  /** A comma may come last, even with nothing before it. */
  private sequence<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    if (!this.accept(',')) {
      while (this.peek().text !== closer) {
        items.push(item());
        if (!this.accept(',')) break;
      }
    }
    this.expect(closer);
    return items;
  }

  private arguments(): Expression[] {
    if (this.accept(')')) return [];
    const args = [this.expression()];
    while (this.accept(',')) args.push(this.expression());
    this.expect(')');
    return args;
  }

  private name(wanted: string = 'a name'): Token {
    const { type, text } = this.peek();
    if (type !== 'word' || KEYWORDS.includes(text)) throw this.unexpected(wanted);
    return this.take();
  }

  private peek(ahead: number = 0): Token {
    return this.tokens[this.position + ahead] ?? this.end;
  }

  private take(): Token {
    return this.tokens[this.position++] ?? this.end;
  }

  private accept(symbol: string): boolean {
    const isThere = this.peek().text === symbol;
    if (isThere) this.position++;
    return isThere;
  }

  private expect(symbol: string): void {
    if (!this.accept(symbol)) throw this.unexpected(quote(symbol));
  }

  private unexpected(wanted: string): ParseFailure {
    const { type, text, offset } = this.peek();
    return new ParseFailure(`expected ${wanted}, but found ${type === 'end' ? 'the end' : quote(text)}`, offset);
  }
}
