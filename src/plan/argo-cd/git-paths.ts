import { posix } from 'node:path';
import { quote } from '../../model/wording.ts';
import { compileGlob, GlobBudget } from '../../trees/patterns.ts';
import type { DeployingObject } from '../deploying-object.ts';
import { download } from '../downloads.ts';
import { type RepositoryView, type SourceMatch, sourceMatchOf } from '../repository.ts';
import { Refusal, type SpecField } from '../spec-field.ts';
import { NotGenerated } from './go-values.ts';

const NEW_GLOBBING = /new[._]git[._]file[._]globbing["']?\s*(?::|value:)\s*["']?true/i;

/** The other repositories that a set's git generators read, or why they cannot be had. */
export type GitDownloads = ReadonlyMap<string, RepositoryView | Refusal>;

export function downloadKeyOf(git: SpecField): string {
  return `${git.at('repoURL').text} ${git.at('revision').text}`;
}

export function sourceMatchOfGenerator(git: SpecField, { ownNames }: DeployingObject): SourceMatch {
  return sourceMatchOf(git.at('repoURL').text, ownNames, git.at('revision').text);
}

export async function downloadsFor(set: DeployingObject): Promise<GitDownloads> {
  const gitsBelow = (parent: SpecField): SpecField[] =>
    parent
      .at('generators')
      .items.flatMap((one) => [one.at('git'), ...gitsBelow(one.at('matrix')), ...gitsBelow(one.at('merge'))]);
  const downloads = gitsBelow(set.spec)
    .filter((git) => sourceMatchOfGenerator(git, set) === 'elsewhere')
    .map(async (git): Promise<[string, RepositoryView | Refusal]> => {
      const [url, version] = [git.at('repoURL'), git.at('revision')];
      try {
        const source = { type: 'git', url: url.text ?? '', revision: version.text, isForArgoCd: true } as const;
        return [downloadKeyOf(git), (await download({ source, url, version }, set)).repository];
      } catch (error) {
        if (error instanceof Refusal) return [downloadKeyOf(git), error];
        throw error;
      }
    });
  return new Map(await Promise.all(downloads));
}

/** The directories that a git generator matches, each with a file that shows it to be there. */
export function matchedDirectories(items: readonly SpecField[], repository: RepositoryView): Map<string, string> {
  const matches = anyOf(items, (pattern) => globMatcher(pattern.replace(/\*+/g, '*')));
  const found = new Map<string, string>();
  for (const file of candidatesFor(items, repository)) {
    const steps = file.split('/').slice(0, -1);
    // The repo server does not enter hidden directories.
    for (let depth = 1; depth <= steps.length && !steps[depth - 1]?.startsWith('.'); depth++) {
      const directory = steps.slice(0, depth).join('/');
      if (!found.has(directory)) found.set(directory, file);
    }
  }
  return new Map([...found].filter(([directory]) => matches(directory)));
}

/** By default the patterns are git's pathspecs. A setting of the controller makes them ordinary globs. */
export function matchedFiles(items: readonly SpecField[], repository: RepositoryView): string[] {
  const files = candidatesFor(items, repository);
  const byGit = files.filter(anyOf(items, (pattern) => pathspecMatcher(posix.normalize(pattern))));
  const byGlob = files.filter(anyOf(items, (pattern) => globMatcher(posix.normalize(pattern), true)));
  return byGit.join() !== byGlob.join() && repository.mentions(NEW_GLOBBING) ? byGlob : byGit;
}

/** The files below the part of each pattern that is written out. */
function candidatesFor(items: readonly SpecField[], repository: RepositoryView): string[] {
  const budget = new GlobBudget();
  const starts = items.flatMap((item) => {
    const pattern = item.at('path').text ?? '';
    const excess = /\$\{|\{\{|\\/.test(pattern) ? 'holds a placeholder or an escape' : budget.spend(pattern);
    if (excess) throw new NotGenerated(`the pattern ${quote(pattern)} ${excess}`);
    return item.at('exclude').isTrue ? [] : posix.dirname(`${pattern.replace(/[*?[{].*/s, '')}x`);
  });
  const files = [...new Set(starts)].flatMap((start) => {
    const below = repository.filesBelow(start);
    if (!below) throw new NotGenerated(`the path ${quote(start)} is not checked out`);
    return below;
  });
  return [...new Set(files)].sort();
}

/** An exclusion wins wherever it stands. */
function anyOf(
  items: readonly SpecField[],
  compile: (pattern: string) => (path: string) => boolean,
): (path: string) => boolean {
  const all = items.map((item) => ({
    excludes: item.at('exclude').isTrue,
    matches: compile(item.at('path').text ?? ''),
  }));
  return (path) => {
    const matching = all.filter(({ matches }) => matches(path));
    return matching.length > 0 && !matching.some(({ excludes }) => excludes);
  };
}

/** Neither Go nor git knows groups, and only the controller's new globbing knows braces. */
function globMatcher(pattern: string, hasBraces: boolean = false): (path: string) => boolean {
  const glob = compileGlob(pattern.replace(hasBraces ? /[()]/g : /[(){}]/g, '[$&]'));
  return (path) => glob.match(path);
}

/** A `*` matches a slash too, and a directory matches all that it holds. */
function pathspecMatcher(pattern: string): (path: string) => boolean {
  const flat = (path: string): string => path.replaceAll('/', '\u0001');
  const matches = globMatcher(flat(pattern).replace(/\*+/g, '*'));
  return (path) => matches(flat(path)) || path.startsWith(posix.join(pattern, '/'));
}
