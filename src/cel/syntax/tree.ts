/** The syntax tree of an expression. Parentheses leave no trace in it, and neither does `!!` or `--`. */
export type Expression =
  | Literal
  | Identifier
  | Selection
  | Presence
  | Index
  | Call
  | Logic
  | Conditional
  | ListLiteral
  | MapLiteral
  | MessageLiteral
  | Macro;

interface Placed {
  /** Where the name, operator or opening bracket stands in the text, in UTF-16 units. */
  readonly offset: number;
}

export type Constant =
  | { readonly type: 'null'; readonly value: null }
  | { readonly type: 'bool'; readonly value: boolean }
  | { readonly type: 'int' | 'uint'; readonly value: bigint }
  | { readonly type: 'double'; readonly value: number }
  | { readonly type: 'string'; readonly value: string }
  | { readonly type: 'bytes'; readonly value: Uint8Array };

export type Literal = Placed & Constant & { readonly node: 'literal' };

/** A variable, or the name of a type. A leading dot is dropped. */
export interface Identifier extends Placed {
  readonly node: 'identifier';
  readonly name: string;
}

/** `operand.field` or `operand.?field`. */
export interface Selection extends Placed {
  readonly node: 'select';
  readonly operand: Expression;
  readonly field: string;
  readonly optional: boolean;
}

/** `has(operand.field)`. */
export interface Presence extends Placed {
  readonly node: 'has';
  readonly operand: Expression;
  readonly field: string;
}

/** `operand[key]` or `operand[?key]`. */
export interface Index extends Placed {
  readonly node: 'index';
  readonly operand: Expression;
  readonly key: Expression;
  readonly optional: boolean;
}

/**
 * A function, a method or an operator. An operator is named by its symbol: `!`, `-` (with one argument or two), `+`,
 * `*`, `/`, `%`, `==`, `!=`, `<`, `<=`, `>`, `>=`, `in`. The parser knows no namespaces, so `sets.contains(a, b)` has
 * the identifier `sets` as its target.
 */
export interface Call extends Placed {
  readonly node: 'call';
  readonly name: string;
  readonly target?: Expression;
  readonly args: readonly Expression[];
}

/** A whole chain of one operator, with two operands or more. */
export interface Logic extends Placed {
  readonly node: 'logic';
  readonly operator: '&&' | '||';
  readonly operands: readonly Expression[];
}

export interface Conditional extends Placed {
  readonly node: 'conditional';
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface Element {
  readonly value: Expression;
  /** Written with a `?`: the value is an optional, and the element is left out if that is empty. */
  readonly optional: boolean;
}

export interface ListLiteral extends Placed {
  readonly node: 'list';
  readonly items: readonly Element[];
}

export interface MapLiteral extends Placed {
  readonly node: 'map';
  readonly entries: readonly (Element & { readonly key: Expression })[];
}

/** `Type{field: value}`. */
export interface MessageLiteral extends Placed {
  readonly node: 'message';
  readonly name: string;
  readonly fields: readonly (Element & { readonly name: string })[];
}

export type MacroName =
  | 'all'
  | 'exists'
  | 'exists_one'
  | 'existsOne'
  | 'filter'
  | 'map'
  | 'optMap'
  | 'optFlatMap'
  | 'sortBy'
  | 'transformList'
  | 'transformMap'
  | 'transformMapEntry';

/** `target.name(variables, filter, body)`, in the form of any release. */
export interface Macro extends Placed {
  readonly node: 'macro';
  readonly name: MacroName;
  readonly target: Expression;
  /** One: a list's item, a map's key or an optional's value. Two: an index or a key, then its value. */
  readonly variables: readonly string[];
  /** Only `map` and the `transform` macros can have one. The predicate of the macro `filter` is its body. */
  readonly filter?: Expression;
  readonly body: Expression;
}

export function childrenOf(expression: Expression): readonly Expression[] {
  switch (expression.node) {
    case 'literal':
    case 'identifier':
      return [];
    case 'select':
    case 'has':
      return [expression.operand];
    case 'index':
      return [expression.operand, expression.key];
    case 'call':
      return expression.target ? [expression.target, ...expression.args] : expression.args;
    case 'logic':
      return expression.operands;
    case 'conditional':
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case 'list':
      return expression.items.map(({ value }) => value);
    case 'map':
      return expression.entries.flatMap(({ key, value }) => [key, value]);
    case 'message':
      return expression.fields.map(({ value }) => value);
    case 'macro':
      return [expression.target, ...(expression.filter ? [expression.filter] : []), expression.body];
  }
}

/** `a.b.c`, if the expression is nothing but that. It may then name a type or a namespace. */
export function dottedName(expression: Expression): string | undefined {
  if (expression.node === 'identifier') return expression.name;
  if (expression.node !== 'select' || expression.optional) return undefined;
  const prefix = dottedName(expression.operand);
  return prefix && `${prefix}.${expression.field}`;
}

/** The names that the expression uses and that none of its macros binds. */
export function freeNames(expression: Expression): string[] {
  if (expression.node === 'identifier') return [expression.name];
  const names = childrenOf(expression).flatMap((child) => {
    const bound = expression.node === 'macro' && child !== expression.target ? expression.variables : [];
    return freeNames(child).filter((name) => !bound.includes(name));
  });
  return [...new Set(names)];
}
