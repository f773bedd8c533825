import { posix } from 'node:path';
import { braceExpand, Minimatch } from 'minimatch';
import { GLOB_OPTIONS, LONGEST_PATTERN, splitGlob } from './patterns.ts';

const MOST_ALTERNATIVES = 1000;
const MOST_CHARACTERS = 100_000;

/** Limits globs that a pull request controls. Matching never backtracks, so their cost follows their expanded size. */
export class GlobBudget {
  private characters = 0;

  /** Why a path or pattern would cost too much, alone or with those before it. */
  spend(pattern: string): string | undefined {
    if (pattern.length > LONGEST_PATTERN) return `is longer than ${LONGEST_PATTERN} characters`;
    const parts = splitGlob(pattern);
    if (!parts) return undefined;
    // As it is used: with `a/..` gone, other braces may pair up.
    const normal = posix.join(parts.base, '/') + parts.glob;
    const alternatives = braceExpand(normal, { braceExpandMax: MOST_ALTERNATIVES + 1 });
    if (alternatives.length > MOST_ALTERNATIVES) return `has more than ${MOST_ALTERNATIVES} alternatives`;
    for (const { length } of alternatives) this.characters += length;
    if (this.characters > MOST_CHARACTERS)
      return `takes the globs past ${MOST_CHARACTERS} characters in all, with their braces expanded`;
    return compiles(normal) ? undefined : 'has too many groups such as @(a|b), or too many steps from ** back to ..';
  }
}

/** As a search compiles it, where each `..` after a `**` doubles the alternatives. The library throws past its limits. */
function compiles(pattern: string): boolean {
  try {
    new Minimatch(pattern, { ...GLOB_OPTIONS, optimizationLevel: 2, braceExpandMax: MOST_ALTERNATIVES });
    return true;
  } catch {
    return false;
  }
}
