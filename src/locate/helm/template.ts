import type { Span } from '../../model/resource.ts';
import { actionsIn } from './actions.ts';
import { type Pipeline, parsePipeline } from './pipeline.ts';

/** A part of one of the user's files. */
export interface Place extends Span {
  readonly file: string;
}

export interface Branch {
  readonly keyword: 'if' | 'with' | 'range' | 'else';
  readonly pipeline: Pipeline;
  readonly body: TemplateNode[];
}

export type TemplateNode =
  | { readonly type: 'text'; readonly place: Place; readonly text: string }
  | { readonly type: 'action'; readonly place: Place; readonly pipeline: Pipeline }
  /** The first branch that holds is rendered. */
  | { readonly type: 'choice'; readonly branches: Branch[] };

export interface Template {
  readonly body: readonly TemplateNode[];
  readonly defines: ReadonlyMap<string, readonly TemplateNode[]>;
}

const KEYWORD = /^(else\b\s*)?(?:(if|with|range|end|define|block|template|break|continue)\b)?\s*/;

/** Helm has accepted the text already, so whatever is out of place is passed over. */
export function parseTemplate(file: string, text: string, within: Span = { start: 0, end: text.length }): Template {
  const body: TemplateNode[] = [];
  const defines = new Map<string, TemplateNode[]>();
  const open: Branch[][] = [];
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
    const branch: Branch = { keyword: isChoice ? keyword : 'else', pipeline, body: [] };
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
