import type { Span } from '../model/resource.ts';
import library from './library.cjs';

/** Every comment, from its `#` to the end of its line. A `#` inside a string opens none. */
export function commentsIn(text: string): Span[] {
  const { CST, Lexer } = library();
  // The lexer adds these to the stream. They take no room in the text.
  const marks: ReadonlySet<string> = new Set([CST.DOCUMENT, CST.FLOW_END, CST.SCALAR]);
  const comments: Span[] = [];
  let start = 0;
  let previous = '';
  for (const token of new Lexer().lex(text)) {
    const isScalar = previous === CST.SCALAR;
    if (isScalar || !marks.has(token)) {
      if (!isScalar && token.startsWith('#')) comments.push({ start, end: start + token.length });
      start += token.length;
    }
    previous = isScalar ? '' : token;
  }
  return comments;
}
