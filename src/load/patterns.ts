import { isAbsolute, posix, sep } from 'node:path';
import { Minimatch } from 'minimatch';

export const GLOB_OPTIONS = { dot: true, nonegate: true, nocomment: true } as const;
export const LONGEST_PATTERN = 4096;
const LEADING_PARENTS = /^(?:\.\.\/)+/;
const ONLY_PARENTS = /^\.\.(?:\/\.\.)*$/;

/**
 * Whether a file matches a pattern, or lies in a directory that does. A pattern with a `/` before its end starts at the
 * working directory; a bare name such as `vendor` or `*.test.yaml` matches at any depth.
 */
export function pathMatcher(patterns: readonly string[]): (file: string) => boolean {
  const matchers = patterns.filter((pattern) => pattern !== '').map(matcherOf);
  return (file) => matchers.some((matches) => matches(file));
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
