import { nearest } from '../../model/spelling.ts';
import { quote } from '../../model/wording.ts';

/** Why the server would not compile an expression. */
export interface CompileFault {
  /** With no capital and no full stop. */
  readonly problem: string;
  readonly help: string;
  /** Where in the text, in UTF-16 units. A fault of the whole expression has none. */
  readonly offset?: number;
}

export class Refusal extends Error implements CompileFault {
  readonly problem: string;
  readonly help: string;
  readonly offset: number;

  constructor({ offset }: { readonly offset: number }, problem: string, help: string) {
    super(problem);
    this.problem = problem;
    this.help = help;
    this.offset = offset;
  }
}

/** We cannot tell what the server would say, and so say nothing. */
export class Undecided extends Error {}

export function suggestion(word: string, candidates: Iterable<string>): string | undefined {
  const meant = nearest(word, [...candidates]);
  return meant && `Did you mean ${quote(meant)}?`;
}
