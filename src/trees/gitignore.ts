import { join, relative } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { lineage } from './paths.ts';
import { LONGEST_PATTERN, withForwardSlashes } from './patterns.ts';
import type { FileTree } from './tree.ts';

export const GITIGNORE = '.gitignore';
const MOST_WILDCARDS = 4;

/** The `.gitignore` files that apply in a directory, nearest first. */
export type IgnoreRules = readonly {
  readonly directory: string;
  readonly patterns: Ignore;
  /** It has lines that only git can match. */
  readonly isPartial: boolean;
}[];

/** The rules that reach a directory from above. The user named it, so those that would hide it whole are left out. */
export function inheritedRules(directory: string, root: string, tree: FileTree): IgnoreRules {
  const parents = lineage(directory, root).slice(1);
  return overruledFor(
    directory,
    parents.reduceRight<IgnoreRules>((rules, parent) => withRulesOf(rules, parent, tree), []),
  );
}

export function withRulesOf(rules: IgnoreRules, directory: string, tree: FileTree): IgnoreRules {
  const path = join(directory, GITIGNORE);
  // Only a checkout has files to ignore. Like git, follow no link here.
  const text = tree.index && !tree.mounts.rootOf(path) && tree.entryAt(path) === 'file' && tree.read(path);
  if (typeof text !== 'string') return rules;
  const lines = text.split(/\r?\n/);
  const patterns = ignore({ ignoreCase: false }).add(lines.filter(isAffordable));
  return [{ directory, patterns, isPartial: !lines.every(isAffordable) }, ...rules];
}

/** The library backtracks, so each run of stars multiplies what a line can cost. */
export function isAffordable(line: string): boolean {
  return line.length <= LONGEST_PATTERN && (line.match(/\*+/g)?.length ?? 0) <= MOST_WILDCARDS;
}

/** The rules for a directory that is searched whatever they say of it: each of these would go on to hide its files. */
export function overruledFor(directory: string, rules: IgnoreRules): IgnoreRules {
  return rules.filter((layer) => !isIgnored(directory, true, [layer]));
}

export function isIgnored(path: string, isDirectory: boolean, rules: IgnoreRules): boolean {
  for (const { directory, patterns } of rules) {
    const name = withForwardSlashes(relative(directory, path)) + (isDirectory ? '/' : '');
    if (!ignore.isPathValid(name)) continue;
    const { ignored, unignored } = patterns.test(name);
    if (ignored || unignored) return ignored;
  }
  return false;
}
