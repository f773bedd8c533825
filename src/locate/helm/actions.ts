import type { Span } from '../../model/resource.ts';

/** A Go template's `{{ … }}`. */
export interface Action extends Span {
  /** Without braces and trim marks. */
  readonly code: string;
  readonly isComment: boolean;
  readonly trimsBefore: boolean;
  readonly trimsAfter: boolean;
}

const OPENING = /\{\{(-\s)?/y;
const COMMENT_END = /\*\/(?:\s-)?\}\}/g;
const STRING_OR_END = /"(?:[^"\\\n]|\\.)*"?|`[^`]*`?|'(?:[^'\\\n]|\\.)*'?|\}\}/g;

/** The actions in a part of a text, up to the first that is never closed. */
export function actionsIn(text: string, within: Span): Action[] {
  const actions: Action[] = [];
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
