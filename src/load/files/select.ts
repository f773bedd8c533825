import { globSync, type Path } from 'glob';
import { STDIN } from '../../model/resource.ts';
import { UsageError } from '../../model/usage-error.ts';
import { quote } from '../../model/wording.ts';
import { pathMatcher, splitGlob } from '../patterns.ts';
import { directoriesOf } from './paths.ts';
import { type Filter, isManifestName, NEVER_SEARCHED, Search } from './search.ts';
import { isWithinBounds, linkStatOf, realPathOf, statOf, type Workspace } from './workspace.ts';

/** Searches the user's files, directories and globs. One that leads to nothing is a mistake, not an empty result. */
export function selectFiles(paths: readonly string[], exclude: readonly string[], workspace: Workspace): Search {
  const search = new Search(workspace, pathMatcher(exclude));
  for (const path of paths) {
    if (path === '-') search.files.add(STDIN);
    else if (linkStatOf(workspace.pathOf(path))) search.add(workspace.pathOf(path));
    else addGlob(path, search, workspace);
  }
  return search;
}

function addGlob(pattern: string, search: Search, workspace: Workspace): void {
  const parts = splitGlob(pattern);
  if (!parts) throw new UsageError(`the path ${quote(pattern)} does not exist`);
  const before = { ...search.tally };
  const base = workspace.pathOf(parts.base);
  if (statOf(base)?.isDirectory()) search.add(base, globFilter(parts.glob, base, workspace.boundaryOf(base)));
  const { matched, excluded, ignored } = search.tally;
  if (matched > before.matched || excluded > before.excluded) return;
  const hint = ignored > before.ignored ? ' that .gitignore lets through' : '';
  throw new UsageError(`the pattern ${quote(pattern)} matches no YAML or JSON file${hint}`);
}

/** A glob takes the files that it matches, and all below the directories that it matches. */
function globFilter(pattern: string, cwd: string, boundary: string): Filter {
  const ignore = {
    childrenIgnored: (directory: Path): boolean =>
      NEVER_SEARCHED.has(directory.name) || !isWithinBounds(realPathOf(directory.fullpath()) ?? boundary, boundary),
  };
  const matches = new Set(globSync(pattern, { cwd, dot: true, posix: true, ignore }));
  const aboveMatches = new Set([...matches].flatMap(directoriesOf));
  const isMatchOrBelow = (path: string): boolean => [path, ...directoriesOf(path)].some((step) => matches.has(step));
  // `*.tpl` asks for its extension, where `deploy/*` does not ask for a README.
  const namesExtension = /\.\w+$/.test(pattern);
  return {
    mayHoldMatches: (directory) => aboveMatches.has(directory) || isMatchOrBelow(directory),
    accepts: (file) => (isManifestName(file) ? isMatchOrBelow(file) : namesExtension && matches.has(file)),
  };
}
