import type { RE2JS } from 're2js';
import { remembered } from '../model/collections.ts';

/** A user's pattern, compiled as Go would, so that matching takes linear time. */
export interface Pattern {
  /** Whether it matches anywhere in the text. */
  test(text: string): boolean;
  matcher(text: string): { find(from: number): boolean; start(): number; end(): number };
  /** How many instructions it has. Matching costs at most this much for each character. */
  programSize(): number;
}

export interface PatternFault {
  /** Why it does not compile. */
  readonly fault: string;
}

let engine: typeof RE2JS | undefined;
const compiled = new Map<string, Pattern | PatternFault>();

/** Must finish before the first `compilePattern`. Most runs have no pattern, and never pay for the engine. */
export async function loadRegexEngine(): Promise<void> {
  engine ??= (await import('re2js')).RE2JS;
}

export function compilePattern(text: string): Pattern | PatternFault {
  return remembered(compiled, text, () => compile(text));
}

function compile(text: string): Pattern | PatternFault {
  if (!engine) throw new Error('a pattern was compiled before loadRegexEngine had finished');
  try {
    return engine.compile(text);
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    // The rest repeats the pattern, which may be long or span lines.
    return { fault: error.message.replace(/^error parsing regexp: /, '').replace(/: `.*/s, '') };
  }
}
