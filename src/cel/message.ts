import type { Evaluation } from './program.ts';

const LONGEST_MESSAGE = 5 * 1024;

/** What a `messageExpression` gave. The server falls back on the plain message unless that is one line of text. */
export function computedMessage(evaluation: Evaluation): string | undefined {
  const text = evaluation.type === 'value' && typeof evaluation.value === 'string' ? evaluation.value.trim() : '';
  return text && text.length <= LONGEST_MESSAGE && !text.includes('\n') ? text : undefined;
}
