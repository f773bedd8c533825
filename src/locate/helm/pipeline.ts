import type { Json } from '../../model/json.ts';

export type Term =
  | { readonly type: 'constant'; readonly data: Json }
  | { readonly type: 'function'; readonly name: string }
  /** `of` is `.`, a variable or what stood in brackets. */
  | { readonly type: 'field'; readonly of: string | Commands; readonly names: readonly string[] };

/** The result of each command is the last argument of the next. */
export type Commands = readonly (readonly Term[])[];

export interface Pipeline {
  readonly variables: readonly string[];
  /** `=` changes a variable, where `:=` makes one. */
  readonly isAssignment: boolean;
  readonly commands: Commands;
}

const DECLARATION = /^(\$\w*)(?:\s*,\s*(\$\w*))?\s*(:?=)/;
const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|'(?:[^'\\]|\\.)*'|\)[.\w]*|[(|]|[^\s()|"`']+/g;
const WORDS: ReadonlyMap<string, Json> = new Map([
  ['true', true],
  ['false', false],
  ['nil', null],
]);
const MAX_DEPTH = 50;

export function parsePipeline(code: string): Pipeline {
  const [declaration = '', first, second, sign] = DECLARATION.exec(code) ?? [];
  const tokens = (code.slice(declaration.length).match(TOKEN) ?? []).reverse();
  return {
    variables: [first ?? [], second ?? []].flat(),
    isAssignment: sign === '=',
    commands: parseCommands(tokens, 0),
  };
}

/** Takes tokens off the end, and leaves a closing bracket. */
function parseCommands(tokens: string[], depth: number): Commands {
  const commands: Term[][] = [[]];
  while (depth < MAX_DEPTH && tokens.at(-1)?.startsWith(')') === false) {
    const token = tokens.pop() ?? '';
    if (token === '|') commands.push([]);
    else if (token !== '(') commands.at(-1)?.push(parseTerm(token));
    else
      commands
        .at(-1)
        ?.push({ type: 'field', of: parseCommands(tokens, depth + 1), names: namesIn(tokens.pop() ?? '') });
  }
  return commands;
}

function parseTerm(token: string): Term {
  if (/^[.$]/.test(token)) return { type: 'field', of: token.split('.')[0] || '.', names: namesIn(token) };
  if (/^["'`]/.test(token)) return { type: 'constant', data: unquoted(token) };
  if (/^[-+\d]/.test(token)) return { type: 'constant', data: Number(token) };
  const data = WORDS.get(token);
  return data === undefined ? { type: 'function', name: token } : { type: 'constant', data };
}

function namesIn(token: string): string[] {
  return token.split('.').slice(1).filter(Boolean);
}

function unquoted(token: string): string {
  const inner = token.slice(1, -1);
  return token.startsWith('`') ? inner : inner.replace(/\\(.)/g, (_, escaped) => (escaped === 'n' ? '\n' : escaped));
}
