import type { Json } from '../../model/json.ts';
import type { Span } from '../../model/resource.ts';

/** A part of one of the user's files. */
export interface TemplateSpan extends Span {
  readonly file: string;
}

export interface TemplateBranch {
  readonly keyword: 'if' | 'with' | 'range' | 'else';
  readonly pipeline: Pipeline;
  readonly body: TemplateNode[];
}

export type TemplateNode =
  | { readonly type: 'text'; readonly place: TemplateSpan; readonly text: string }
  | { readonly type: 'action'; readonly place: TemplateSpan; readonly pipeline: Pipeline }
  /** The first branch that holds is rendered. */
  | { readonly type: 'choice'; readonly branches: TemplateBranch[] };

export interface ParsedTemplate {
  readonly body: readonly TemplateNode[];
  readonly defines: ReadonlyMap<string, readonly TemplateNode[]>;
}

/** A Go template's `{{ … }}`. */
export interface TemplateAction extends Span {
  /** Without braces and trim marks. */
  readonly code: string;
  readonly isComment: boolean;
  readonly trimsBefore: boolean;
  readonly trimsAfter: boolean;
}

export type TemplateTerm =
  | { readonly type: 'constant'; readonly data: Json }
  | { readonly type: 'function'; readonly name: string }
  /** `of` is `.`, a variable or what stood in brackets. */
  | { readonly type: 'field'; readonly of: string | Commands; readonly names: readonly string[] };

/** The result of each command is the last argument of the next. */
export type Commands = readonly (readonly TemplateTerm[])[];

export interface Pipeline {
  readonly variables: readonly string[];
  /** `=` changes a variable, where `:=` makes one. */
  readonly isAssignment: boolean;
  readonly commands: Commands;
}

const KEYWORD = /^(else\b\s*)?(?:(if|with|range|end|define|block|template|break|continue)\b)?\s*/;

const OPENING = /\{\{(-\s)?/y;
const COMMENT_END = /\*\/(?:\s-)?\}\}/g;
const STRING_OR_END = /"(?:[^"\\\n]|\\.)*"?|`[^`]*`?|'(?:[^'\\\n]|\\.)*'?|\}\}/g;

const DECLARATION = /^(\$\w*)(?:\s*,\s*(\$\w*))?\s*(:?=)/;
const TOKEN = /"(?:[^"\\]|\\.)*"|`[^`]*`|'(?:[^'\\]|\\.)*'|\)[.\w]*|[(|]|[^\s()|"`']+/g;
const WORDS: ReadonlyMap<string, Json> = new Map([
  ['true', true],
  ['false', false],
  ['nil', null],
]);
const MAX_DEPTH = 50;

/** It is for text that Go accepts, so whatever is out of place is passed over. */
export function parseTemplate(
  file: string,
  text: string,
  within: Span = { start: 0, end: text.length },
): ParsedTemplate {
  const body: TemplateNode[] = [];
  const defines = new Map<string, TemplateNode[]>();
  const open: TemplateBranch[][] = [];
  const add = (node: TemplateNode): unknown => (open.at(-1)?.at(-1)?.body ?? body).push(node);
  let start = within.start;
  for (const action of actionsIn(text, within)) {
    const before = text.slice(start, action.start);
    add(textNode(file, action.trimsBefore ? before.trimEnd() : before, start));
    start = action.end;
    while (action.trimsAfter && start < within.end && /\s/.test(text.charAt(start))) start++;
    if (action.isComment) continue;

    const [lead = '', isElse, keyword] = KEYWORD.exec(action.code) ?? [];
    const code = action.code.slice(lead.length);
    const isCall = keyword === 'template' || keyword === 'block';
    const pipeline = parsePipeline(isCall ? `template ${code}` : code);
    const isChoice = keyword === 'if' || keyword === 'with' || keyword === 'range';
    const branch: TemplateBranch = { keyword: isChoice ? keyword : 'else', pipeline, body: [] };
    if (isElse) open.at(-1)?.push(branch);
    else if (keyword === 'end') open.pop();
    else if (isChoice) {
      const branches = [branch];
      add({ type: 'choice', branches });
      open.push(branches);
    } else if (isCall || !keyword)
      add({ type: 'action', place: { file, start: action.start, end: action.end }, pipeline });
    if (keyword === 'define' || keyword === 'block') {
      defines.set(code.split(/["`]/)[1] ?? '', branch.body);
      open.push([branch]);
    }
  }
  add(textNode(file, text.slice(start, within.end), start));
  return { body, defines };
}

export function textNode(file: string, text: string, start: number): TemplateNode {
  return { type: 'text', place: { file, start, end: start + text.length }, text };
}

/** The actions in a part of a text, up to the first that is never closed. */
export function actionsIn(text: string, within: Span): TemplateAction[] {
  const actions: TemplateAction[] = [];
  for (let start = text.indexOf('{{', within.start); start >= 0; ) {
    OPENING.lastIndex = start;
    const from = start + (OPENING.exec(text)?.[0].length ?? 0);
    const isComment = text.startsWith('/*', from);
    const end = endOf(text, from, isComment ? COMMENT_END : STRING_OR_END);
    if (end > within.end) break;
    const trimsAfter = /\s-/.test(text.slice(end - 4, end - 2));
    const code = text.slice(from, end - (trimsAfter ? 3 : 2)).trim();
    actions.push({ start, end, code, isComment, trimsBefore: from > start + 2, trimsAfter });
    start = text.indexOf('{{', end);
  }
  return actions;
}

function endOf(text: string, from: number, pattern: RegExp): number {
  pattern.lastIndex = from;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (!/^["'`]/.test(match[0])) return pattern.lastIndex;
  }
  return Number.POSITIVE_INFINITY;
}

function parsePipeline(code: string): Pipeline {
  const [declaration = '', first, second, sign] = DECLARATION.exec(code) ?? [];
  const tokens = (code.slice(declaration.length).match(TOKEN) ?? []).reverse();
  return {
    variables: [first ?? [], second ?? []].flat(),
    isAssignment: sign === '=',
    commands: parseCommands(tokens, 0),
  };
}

/** Consumes tokens from the end of the list, up to a closing bracket. */
function parseCommands(tokens: string[], depth: number): Commands {
  const commands: TemplateTerm[][] = [[]];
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

function parseTerm(token: string): TemplateTerm {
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
