import type { Span } from './resource.ts';

/** What is wrong at one place in a value that has a language of its own, such as a query or a template. */
export interface TextFault {
  readonly span: Span;
  readonly message: string;
  readonly help: string;
}

/** Ends a recursive reader at its first fault. */
export class FaultInText extends Error {
  readonly fault: TextFault;

  constructor({ start, end }: Span, message: string, help: string) {
    super(message);
    this.fault = { span: { start, end }, message, help };
  }
}

/** The fault that ends a reader, if one does. */
export function faultOf(read: () => void): TextFault | undefined {
  try {
    read();
    return undefined;
  } catch (error) {
    if (error instanceof FaultInText) return error.fault;
    throw error;
  }
}

const MOST_CONTEXT = 200;

/** The text of a span, with enough of its line that a search from the start of the text finds this very place. */
export function distinctTextAt(text: string, span: Span): string {
  const isInLine = (offset: number): boolean => /[^\r\n]/.test(text.charAt(offset));
  let { start } = span;
  let end = start;
  while (end < span.end && isInLine(end)) end++;
  for (let added = 0; added < MOST_CONTEXT && text.indexOf(text.slice(start, end)) < start; added++) {
    if (isInLine(end)) end++;
    else if (isInLine(start - 1)) start--;
    else break;
  }
  return text.slice(start, end);
}
