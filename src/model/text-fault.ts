import type { Span } from './resource.ts';

/** What is wrong at one place in a value that has a language of its own, such as a query or a template. */
export interface TextFault {
  readonly span: Span;
  readonly message: string;
  readonly help: string;
  /** The fault is a name that the gate does not know, and a later release of the language may. */
  readonly mayBeNewer?: boolean;
}

/** Ends a recursive reader at its first fault. */
export class FaultInText extends Error {
  readonly fault: TextFault;

  constructor({ start, end }: Span, message: string, help: string, mayBeNewer?: boolean) {
    super(message);
    this.fault = { span: { start, end }, message, help, mayBeNewer };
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

/** YAML may fold a value at a space, and escape a quote or a backslash. It writes any other run as it is. */
const VERBATIM = /[^\s"'\\]+/;

/** How to find a span in the file: a text that begins there, and how often that comes earlier in the value. */
export function landmarkOf(text: string, { start, end }: Span): { substring: string; repeats: number } {
  const from = start + Math.max(0, text.slice(start, end).search(VERBATIM));
  const run = VERBATIM.exec(text.slice(from));
  const substring = run?.index === 0 ? run[0] : text.charAt(from);
  let repeats = 0;
  for (let at = text.indexOf(substring); at < from && substring; at = text.indexOf(substring, at + 1)) repeats++;
  return { substring, repeats };
}
