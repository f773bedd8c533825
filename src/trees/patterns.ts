import { isAbsolute, posix, sep } from 'node:path';
import { braceExpand, Minimatch } from 'minimatch';
import { isRemoteFile } from '../model/remote.ts';
import { unlessFailed } from './storage.ts';

const GLOB_OPTIONS = { dot: true, nonegate: true, nocomment: true } as const;
export const LONGEST_PATTERN = 4096;
const MOST_ALTERNATIVES = 1000;
const MOST_CHARACTERS = 100_000;
const LEADING_PARENTS = /^(?:\.\.\/)+/;
const ONLY_PARENTS = /^\.\.(?:\/\.\.)*$/;

/**
 * Whether a file matches a pattern, or lies in a directory that does. A pattern with a `/` before its end starts at the
 * working directory; a bare name such as `vendor` or `*.test.yaml` matches at any depth. No pattern matches a download.
 */
export function pathMatcher(patterns: readonly string[]): (file: string) => boolean {
  const matchers = patterns.filter((pattern) => pattern !== '').map(matcherOf);
  return (file) => !isRemoteFile(file) && matchers.some((matches) => matches(file));
}

function matcherOf(written: string): (file: string) => boolean {
  const pattern = normalisePattern(written);
  if (pattern === '.') return (file) => !file.startsWith('../') && !isAbsolute(file);
  // The working directory lies below its parents, and what climbs higher does not.
  if (ONLY_PARENTS.test(pattern)) return (file) => !`${file}/`.startsWith(`${pattern}/../`);
  const isAnchored = withForwardSlashes(written).replace(/\/$/, '').includes('/');
  const glob = isAnchored ? pattern : `**/${pattern}`;
  const [itself, below] = [compileGlob(glob), compileGlob(`${glob}/**`)];
  return (file) => {
    // A name such as `[id]` is also a glob, which does not match that name.
    if (file === pattern || file.startsWith(`${pattern}/`)) return true;
    // `**` never matches `..`.
    const path = glob.startsWith('**') ? file.replace(LEADING_PARENTS, '') : file;
    return itself.match(path) || below.match(path);
  };
}

/** A pattern for one path, whatever its name holds. Braces cannot be quoted on Windows, so they stand as any letter. */
export function literalPattern(path: string): string {
  return `./${path.replace(/[*?[\]()]/g, '[$&]').replace(/[{}\\]/g, '?')}`;
}

export function compileGlob(pattern: string): Minimatch {
  return new Minimatch(pattern, GLOB_OPTIONS);
}

/** Splits `apps/web/*.yaml` into the directory to search and the glob below it. Undefined where it is no glob. */
export function splitGlob(pattern: string): { readonly base: string; readonly glob: string } | undefined {
  const steps = normalisePattern(pattern).split('/');
  const first = steps.findIndex((step) => /[*?[{]|[+@!]\(/.test(step));
  if (first < 0) return undefined;
  return { base: first === 0 ? '.' : `${steps.slice(0, first).join('/')}/`, glob: steps.slice(first).join('/') };
}

/** The highest directory that each alternative of a glob can reach. `**` may match no directory, and so counts as none. */
export function startsOf(pattern: string): string[] {
  return compileGlob(normalisePattern(pattern)).set.map((steps) => {
    const firstWild = steps.findIndex((step) => typeof step !== 'string');
    const fixed = firstWild < 0 ? steps : steps.slice(0, firstWild);
    const climbs = steps.slice(fixed.length).filter((step) => step === '..');
    return [...fixed, ...climbs, '.'].join('/');
  });
}

function normalisePattern(pattern: string): string {
  return posix.normalize(withForwardSlashes(pattern)).replace(/(?<=.)\/$/, '');
}

export function withForwardSlashes(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

/** Limits globs that a pull request controls. Matching never backtracks, so their cost follows their expanded size. */
export class GlobBudget {
  private characters = 0;

  /** Why a path or pattern would cost too much, alone or with those before it. */
  spend(pattern: string): string | undefined {
    if (pattern.length > LONGEST_PATTERN) return `is longer than ${LONGEST_PATTERN} characters`;
    const parts = splitGlob(pattern);
    if (!parts) return undefined;
    // The pattern is measured in its normal form, because other braces may pair up once `a/..` is gone.
    const normal = posix.join(parts.base, '/') + parts.glob;
    const alternatives = braceExpand(normal, { braceExpandMax: MOST_ALTERNATIVES + 1 });
    if (alternatives.length > MOST_ALTERNATIVES) return `has more than ${MOST_ALTERNATIVES} alternatives`;
    for (const { length } of alternatives) this.characters += length;
    if (this.characters > MOST_CHARACTERS)
      return `takes the globs past ${MOST_CHARACTERS} characters in all, with their braces expanded`;
    // A search compiles it so, and each `..` after a `**` then doubles the alternatives. The library throws past its limits.
    const options = { ...GLOB_OPTIONS, optimizationLevel: 2, braceExpandMax: MOST_ALTERNATIVES };
    return unlessFailed(() => new Minimatch(normal, options))
      ? undefined
      : 'has too many groups such as @(a|b), or too many steps from ** back to ..';
  }
}
